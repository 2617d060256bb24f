"""The ways to pick two teams, and which of them compromise least."""

import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from squads.engine.lineups.lobby import PLAYERS, TEAM_SIZE, Lobby
from squads.engine.lineups.tables import Indices, Tables, headcounts, teams_of

Bits = NDArray[np.uint16]  # A flag for each of some rules.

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
    return runs, np.arange(len(runs)) + (starts - (counts.cumsum() - counts)).take(runs)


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
    splits = allowed_splits(lobby)
    if not (lobby.together or lobby.apart or tables.levels.any()):
        return splits
    levels = tables.levels.take(splits.first) + tables.levels.take(splits.second)
    for broken, facing in _broken_rules(lobby, splits):
        levels += tables.rule_level * np.bitwise_count(broken)
        if facing is not None:
            levels += tables.facing_level * np.bitwise_count(facing)
    return splits[np.flatnonzero(levels == levels.min())]


def allowed_splits(lobby: Lobby) -> Splits:
    """Those in which everyone plays who must, and the pinned are on their sides."""
    splits = all_splits(len(lobby.candidates))
    if lobby.sure_to_play:
        sure = headcounts(lobby, lobby.sure_to_play).astype(np.uint8)
        splits = splits[sure.take(splits.first) + sure.take(splits.second) == len(lobby.sure_to_play)]
    if lobby.pinned:
        sides = [{key for key, (team, _) in lobby.pinned.items() if team == side} for side in (0, 1)]
        fits_0, fits_1 = (headcounts(lobby, keys) == len(keys) for keys in sides)
        splits = splits[fits_0[splits.first] & fits_1[splits.second] | fits_1[splits.first] & fits_0[splits.second]]
    return splits


def always_broken(lobby: Lobby, splits: Splits) -> Iterator[bool]:
    """For each together rule and then each apart rule, whether all of these splits break it."""
    sizes = (len(word) for rules in (lobby.together, lobby.apart) for word in _in_words(rules))
    for size, (broken, _) in zip(sizes, _broken_rules(lobby, splits), strict=True):
        in_all = int(np.bitwise_and.reduce(broken))
        yield from (bool(in_all >> rule & 1) for rule in range(size))


def _broken_rules(lobby: Lobby, splits: Splits) -> Iterator[tuple[Bits, Bits | None]]:
    """By split, a word's worth of rules at a time: those broken, and those whose members should not face each other
    but do. A keep-together group must be whole in one team, or else not play at all."""
    for groups in _in_words(lobby.together):
        counts = np.array([headcounts(lobby, group) for group in groups])
        has_some, has_all = _as_bits(counts > 0), _as_bits(counts == [[len(lobby.present(each))] for each in groups])
        in_first, in_second = has_some.take(splits.first), has_some.take(splits.second)
        is_whole = has_all.take(splits.first) | has_all.take(splits.second)
        yield (in_first | in_second) & ~is_whole, in_first & in_second
    for groups in _in_words(lobby.apart):
        has_two = _as_bits(np.array([headcounts(lobby, group) > 1 for group in groups]))
        yield has_two.take(splits.first) | has_two.take(splits.second), None


def _in_words(rules: Sequence[Collection[str]]) -> list[Sequence[Collection[str]]]:
    return [rules[start : start + _RULES_PER_WORD] for start in range(0, len(rules), _RULES_PER_WORD)]


def _as_bits(flags_by_rule: NDArray[np.bool_]) -> Bits:
    bits: Bits = ((1 << np.arange(len(flags_by_rule))) @ flags_by_rule).astype(np.uint16)
    return bits
