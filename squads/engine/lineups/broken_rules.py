"""Why the search could not keep a rule: the first thing, in the order of precedence, that leaves no way to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from squads.engine.lineups.lineup import Cause, Compromise
from squads.engine.lineups.lobby import PLAYERS, TEAM_SIZE, Lobby
from squads.engine.lineups.model import Model
from squads.engine.lineups.splits import Splits, allowed_splits, always_broken
from squads.engine.lineups.tables import tabulate


def causes_of(broken: Sequence[Compromise], lobby: Lobby, model: Model) -> dict[Compromise, Cause]:
    """`broken` are the rules that the lobby's best line-up breaks."""
    bench = len(lobby.candidates) - PLAYERS
    together, apart = ([each for each in broken if each.kind == kind] for kind in ("together", "apart"))
    too_large = [each for each in together if len(each.keys) > TEAM_SIZE]
    too_large += [each for each in apart if len(lobby.by_key.keys() & each.keys) - bench > 2]
    causes: dict[Compromise, Cause] = dict.fromkeys(too_large, "size")
    if len(causes) < len(set(broken)):
        only_these = replace(lobby, together=[each.keys for each in together], apart=[each.keys for each in apart])
        for cause, splits in _narrowing(lobby, model):
            for rule, is_lost in zip(together + apart, always_broken(only_these, splits), strict=True):
                if is_lost:
                    causes.setdefault(rule, cause)
    return {rule: causes.get(rule, "rules") for rule in broken}


def _narrowing(lobby: Lobby, model: Model) -> Iterator[tuple[Cause, Splits]]:
    """The splits that are left after each of the things that come before the rules."""
    plays_for_a_lock = lobby.must_play and lobby.locks.keys() >= set(lobby.must_play)
    yield "locks" if plays_for_a_lock else "turns", allowed_splits(replace(lobby, pinned={}))
    splits, tables = allowed_splits(lobby), tabulate(lobby, model)
    yield "repair", splits
    broken_locks = (tables.levels.take(splits.first) + tables.levels.take(splits.second)) // tables.lock_level
    yield "locks", splits[np.flatnonzero(broken_locks == broken_locks.min())]
