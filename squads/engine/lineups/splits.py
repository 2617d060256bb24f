"""The ways to pick two teams, and which of them compromise least."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from squads.engine.lineups.lobby import PLAYERS, TEAM_SIZE, Lobby
from squads.engine.lineups.tables import Indices, Tables, headcounts, teams_of

_RULES_PER_WORD = 16
FIRST_BATCH, LARGEST_BATCH = 1024, 65_536


@dataclass(frozen=True)
class Splits:
    """Pairs of teams with no player in common. A split and its mirror image are listed once."""

    first: Indices
    second: Indices

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, which: slice | Indices | NDArray[np.bool_]) -> "Splits":
        return Splits(self.first[which], self.second[which])

    def first_of_each_kind(self, team_kinds: Indices, count: int) -> Indices:
        """The places of the splits that come after fewer than `count` of their kind."""
        one, other = team_kinds.take(self.first), team_kinds.take(self.second)
        kinds = np.minimum(one, other) * len(team_kinds) + np.maximum(one, other)
        order = np.argsort(kinds, kind="stable")
        is_surplus = kinds[order[count:]] == kinds[order[:-count]]
        return np.delete(np.arange(len(self)), order[count:][is_surplus])

    def batches(self) -> Iterator["Splits"]:
        """Small at first, so that a search has a limit to prune by before it meets the bulk."""
        start, size = 0, FIRST_BATCH
        while start < len(self):
            yield self[start : start + size]
            start, size = start + size, min(4 * size, LARGEST_BATCH)


def unroll(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Every place in some runs of places, after the number of the run that it is in."""
    runs = np.repeat(np.arange(len(counts)), counts)
    return runs, np.arange(len(runs)) + (starts - (counts.cumsum() - counts))[runs]


@cache
def all_splits(players: int) -> Splits:
    """In a scrambled order, or a search's first batches would all hold the first players and set a poor limit."""
    masks = (1 << teams_of(players)).sum(axis=1)
    team_by_mask = np.zeros(1 << players, dtype=np.intp)
    team_by_mask[masks] = np.arange(len(masks))
    tens = 1 << np.array(sorted(combinations(range(players), PLAYERS), key=lambda ten: zlib.crc32(bytes(ten))))
    halves = np.array([half for half in combinations(range(PLAYERS), TEAM_SIZE) if 0 in half])
    first = sum(tens[:, member] for member in halves.T)
    return Splits(team_by_mask[first].ravel(), team_by_mask[tens.sum(axis=1, keepdims=True) - first].ravel())


def valid_splits(lobby: Lobby, tables: Tables) -> Splits:
    """The splits that reach the best level of precedence."""
    splits = _allowed_splits(lobby)
    if not (lobby.together or lobby.apart or tables.levels.any()):
        return splits
    levels = tables.levels.take(splits.first) + tables.levels.take(splits.second)
    for broken in _broken_rules(lobby, splits):
        levels += tables.rule_level * broken
    return splits[np.flatnonzero(levels == levels.min())]


def _allowed_splits(lobby: Lobby) -> Splits:
    splits = all_splits(len(lobby.candidates))
    if lobby.sure_to_play:
        sure = headcounts(lobby, lobby.sure_to_play).astype(np.uint8)
        splits = splits[sure.take(splits.first) + sure.take(splits.second) == len(lobby.sure_to_play)]
    if lobby.pinned:
        sides = [{key for key, (team, _) in lobby.pinned.items() if team == side} for side in (0, 1)]
        fits_0, fits_1 = (headcounts(lobby, keys) == len(keys) for keys in sides)
        splits = splits[fits_0[splits.first] & fits_1[splits.second] | fits_1[splits.first] & fits_0[splits.second]]
    return splits


def _broken_rules(lobby: Lobby, splits: Splits) -> Iterator[NDArray[np.uint8]]:
    """Counts of broken rules by split, a word's worth of rules at a time."""
    for has_member in _as_bits([headcounts(lobby, group) > 0 for group in lobby.together]):
        yield np.bitwise_count(has_member.take(splits.first) & has_member.take(splits.second))
    for has_two in _as_bits([headcounts(lobby, group) > 1 for group in lobby.apart]):
        yield np.bitwise_count(has_two.take(splits.first) | has_two.take(splits.second))


def _as_bits(flags_by_rule: Sequence[NDArray[np.bool_]]) -> Iterator[NDArray[np.uint16]]:
    for start in range(0, len(flags_by_rule), _RULES_PER_WORD):
        flags = np.array(flags_by_rule[start : start + _RULES_PER_WORD])
        yield ((1 << np.arange(len(flags))) @ flags).astype(np.uint16)
