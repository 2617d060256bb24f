"""Every way to seat every team of five, priced once: most of a team's cost does not depend on its opponent."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from squads.engine.lineups.lobby import PLAYERS, REPEATED_TEAM_COST, TEAM_SIZE, Lobby
from squads.engine.lineups.model import Model, Placement

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# Points are rounded to whole units. Sums are then exact in any order, and float noise cannot break a tie.
UNITS_PER_POINT = 100_000
# A block of this many teams stays in the processor's cache. With more, the allocator hands its memory back to the
# system after every search, and fetching it again takes a quarter of the search's time.
BLOCK = 42

LANES = np.arange(TEAM_SIZE)
# SEATINGS[seating, lane] is the member of the team who takes that lane.
SEATINGS = np.array(list(permutations(range(TEAM_SIZE))))
# A team's 25 values, by member and lane, times this matrix is their sum under each seating.
TAKES_SEAT = (LANES[:, None, None] == SEATINGS.T).reshape(TEAM_SIZE**2, -1).astype(float)


@dataclass(frozen=True)
class Tables:
    """Players are numbered in the order of their keys, and teams as `teams_of` lists them."""

    scores: Floats  # By player and lane.
    members: Indices  # By team.
    levels: Floats  # By team: the least that it must compromise, as one number in the order of precedence.
    facing_level: float  # What a keep-together group adds to a level by being on both teams, beside its broken rule.
    rule_level: float  # What one broken rule adds.
    lock_level: float  # What one broken lock adds.
    seating_counts: Indices  # By team: its seatings at that level.
    totals: Floats  # By team and seating.
    costs: Floats  # By team and seating; infinite where the seating compromises more than it must.
    kinds: Indices | None  # By team: equal where nothing but names tells teams apart. None if no two players are alike.
    in_order: NDArray[np.bool_]  # By seating: whether lanes that nobody tells apart are taken in the members' order.


@cache
def teams_of(players: int) -> Indices:
    return np.array(list(combinations(range(players), TEAM_SIZE)))


def headcounts(lobby: Lobby, keys: Collection[str]) -> Indices:
    """For each team, how many of these people are in it."""
    is_named = np.array([key in keys for key in lobby.by_key], dtype=np.intp)
    counts: Indices = is_named[teams_of(len(is_named)).T].sum(axis=0)
    return counts


def tabulate(lobby: Lobby, model: Model) -> Tables:
    members = teams_of(len(lobby.candidates))
    scores = np.rint(UNITS_PER_POINT * _by_seat(lobby, lambda seat: seat.score))
    seat_costs = _by_seat(
        lobby, lambda seat: model.comfort_weight * seat.comfort_cost + lobby.seat_costs.get((seat.key, seat.role), 0)
    )
    seat_levels, steps = _seat_levels(lobby, model)
    by_seat = np.stack([scores, TEAM_SIZE * scores**2, np.rint(UNITS_PER_POINT * seat_costs), seat_levels])
    by_team = by_seat.take(members, axis=1).reshape(len(by_seat), len(members), -1)

    totals, costs = np.empty((2, len(members), len(SEATINGS)))
    levels, seating_counts = np.empty(len(members)), np.empty(len(members), dtype=np.intp)
    for start in range(0, len(members), BLOCK):
        block = slice(start, start + BLOCK)
        total, squares, cost, level = by_team[:, block] @ TAKES_SEAT
        cost += np.rint(model.spread_weight / TEAM_SIZE * np.sqrt(np.abs(squares - total**2)))
        levels[block] = level.min(axis=1)
        is_valid = level == levels[block, None]
        seating_counts[block] = is_valid.sum(axis=1)
        totals[block], costs[block] = total, np.where(is_valid, cost, np.inf)

    staleness = _staleness(lobby, members)
    costs += staleness[:, None]
    kinds = _team_kinds(by_seat, members, staleness)
    return Tables(scores, members, levels, *steps, seating_counts, totals, costs, kinds, _in_order(by_seat))


def _staleness(lobby: Lobby, members: Indices) -> Floats:
    """By team, what its members' games together cost."""
    if not (lobby.pair_costs or lobby.stale_teams):
        return np.zeros(len(members))
    place = {key: number for number, key in enumerate(lobby.by_key)}
    by_pair = np.zeros((len(place), len(place)))
    for (one, other), cost in lobby.pair_costs.items():
        if one in place and other in place:
            by_pair[place[one], place[other]] = round(UNITS_PER_POINT * cost)
    costs: Floats = by_pair[members[:, :, None], members[:, None, :]].sum(axis=(1, 2))
    for team, times in lobby.stale_teams.items():
        costs[headcounts(lobby, team) == TEAM_SIZE] += times * REPEATED_TEAM_COST * UNITS_PER_POINT
    return costs


def _team_kinds(by_seat: Floats, members: Indices, staleness: Floats) -> Indices | None:
    players = [values.tobytes() for values in by_seat.swapaxes(0, 1)]
    if len(set(players)) == len(players):
        return None
    # Each kind of player has one digit, which counts them in the team.
    digits = (TEAM_SIZE + 1) ** np.array([players.index(player) for player in players])
    stale_kinds = np.unique(staleness, return_inverse=True)[1]
    return np.unique(digits[members].sum(axis=1) * (stale_kinds.max() + 1) + stale_kinds, return_inverse=True)[1]


def _in_order(by_seat: Floats) -> NDArray[np.bool_]:
    lanes = [by_seat[:, :, lane].tobytes() for lane in range(TEAM_SIZE)]
    in_order = np.ones(len(SEATINGS), dtype=bool)
    for one, other in combinations(range(TEAM_SIZE), 2):
        if lanes[one] == lanes[other]:
            in_order &= SEATINGS[:, one] < SEATINGS[:, other]
    return in_order


def _by_seat(lobby: Lobby, value: Callable[[Placement], float]) -> Floats:
    return np.array([[value(seat) for seat in candidate.seats] for candidate in lobby.by_key.values()], dtype=float)


def _seat_levels(lobby: Lobby, model: Model) -> tuple[Floats, tuple[float, float, float]]:
    """Each kind of compromise is worth more than all that the kinds below it can add up to."""
    debts = (0, *lobby.role_debts.values())
    debt = PLAYERS + 1
    refusal = debt * (PLAYERS * (max(debts) - min(debts)) + 1)
    facing = refusal * (PLAYERS + 1)
    rule = facing * (len(lobby.together) + 1)
    lock = rule * (len(lobby.together) + len(lobby.apart) + 1)
    pin = lock * (PLAYERS + 1)

    def level(seat: Placement) -> float:
        return (
            pin * (seat.key in lobby.pinned and lobby.pinned[seat.key][1] != seat.role)
            + lock * (lobby.locks.get(seat.key, seat.role) != seat.role)
            + refusal * seat.refused
            + debt * lobby.role_debts.get((seat.key, seat.role), 0)
            + (model.autofill_is_last_resort and seat.kind == "autofill")
        )

    return _by_seat(lobby, level), (float(facing), float(rule), float(lock))
