"""What earlier rounds leave behind: who has met, and whose turn it is to sit out."""

from collections.abc import Sequence

import numpy as np

from .request import PastRound, RoundsRequest
from .rules import Flags, Ints, blocks_of, needs_of


def meetings_in(rounds: Sequence[PastRound], people: int) -> Ints:
    met = np.zeros((people, people), np.int64)
    for played in rounds:
        team_of = -1 - np.arange(people)
        for number, team in enumerate(played.teams):
            team_of[list(team)] = number
        met += team_of[:, None] == team_of
    np.fill_diagonal(met, 0)
    return met


def odd_size(sizes: Sequence[int]) -> int | None:
    """The rarer of two team sizes."""
    return min(sorted(set(sizes)), key=sizes.count) if len(set(sizes)) == 2 else None


def odd_turns_in(rounds: Sequence[PastRound], people: int, size: int | None) -> Ints:
    turns = [person for played in rounds for team in played.teams if len(team) == size for person in team]
    return np.bincount(np.array(turns, np.int64), minlength=people)


def rota(request: RoundsRequest, random: np.random.Generator) -> Flags:
    """Who plays in each round. Those who have sat out least sit out next, and not twice running if others can.

    A missed round counts as an average share of its sit-outs, so that a late arrival has none to catch up on.
    """
    people = len(request.draw.entrants)
    shares, just_sat = np.zeros(people), np.zeros(people, bool)
    for played in request.past:
        just_sat = np.isin(np.arange(people), played.substitutes)
        present = just_sat | np.isin(np.arange(people), [person for team in played.teams for person in team])
        shares += np.where(present, just_sat, just_sat.sum() / max(present.sum(), 1))
    turns = shares.round()
    playing = np.ones((request.rounds, people), bool)
    block, (covers, needed) = blocks_of(request.draw, request.draw.rules), needs_of(request.draw)
    for plays in playing:
        queue = np.lexsort((random.random(people), just_sat, turns))
        plays[_bench(queue, request.draw.sizes.substitutes, block, covers, needed)] = False
        just_sat = ~plays
        turns += just_sat
    return playing


def _bench(queue: Ints, places: int, block: Ints, covers: Flags, needed: Ints) -> list[int]:
    """People kept together sit out together, and those whom a rule needs only when nobody else is left."""
    bench: list[int] = []
    spare = covers.sum(axis=0) - needed
    for number in dict.fromkeys(block[queue].tolist()):
        if len(bench) == places:
            break
        group = np.flatnonzero(block == number)
        if len(bench) + len(group) <= places and (left := spare - covers[group].sum(axis=0)).min(initial=0) >= 0:
            bench, spare = bench + group.tolist(), left
    return list(dict.fromkeys(bench + queue.tolist()))[:places]
