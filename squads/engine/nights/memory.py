"""What earlier nights ask of tonight: who owes the bench a turn, and who has had enough of whom."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from random import Random

from squads.engine.nights.rotation import PastTurn

TEAM_MATE_COST = 2.0  # In points of gap, for each recent game together.

Claim = tuple[Fraction, int]


def claims_to_play(nights: Iterable[Sequence[PastTurn]], players: Iterable[int]) -> dict[int, Claim]:
    """Each player's rests beyond their share of the games that they were at, and how often they opened on the bench.

    Going by shares, a newcomer owes nothing, and neither does someone who was away.
    """
    surplus: defaultdict[int, Fraction] = defaultdict(Fraction)
    openings: Counter[int] = Counter()
    for games in nights:
        openings.update(games[0].resting)
        for game in games:
            share = Fraction(len(game.resting), len(game.resting | game.playing))
            for player in game.resting | game.playing:
                surplus[player] += (player in game.resting) - share
    return {player: (surplus[player], openings[player]) for player in players}


def bench_order(players: Collection[int], claims: dict[int, Claim], seed: int) -> list[int]:
    """The weakest claim first, and equal ones by lot."""
    order = Random(seed).sample(sorted(players), len(players))
    return sorted(order, key=claims.__getitem__) if claims else order


def pair_costs(players: Collection[str], teams: Iterable[Collection[str]]) -> dict[tuple[str, str], float]:
    """Keeping the sum of these low keeps the sum of the pairs' squared counts low."""
    together = Counter(pair for team in teams for pair in combinations(sorted(team), 2))
    pairs = list(combinations(sorted(players), 2))
    fewest = min((together[pair] for pair in pairs), default=0)
    return {pair: TEAM_MATE_COST * (together[pair] - fewest) for pair in pairs if together[pair] > fewest}
