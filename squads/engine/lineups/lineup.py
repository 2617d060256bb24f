"""A line-up, and how a model judges it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from squads.engine.lineups.lobby import PLAYERS, REPEATED_TEAM_COST, TEAM_SIZE, Lobby, Seating
from squads.engine.lineups.model import Model, Part, Placement

PERFECT_BALANCE = 100.0

Team = tuple[Placement, ...]
CompromiseKind = Literal["lock", "together", "apart", "refused", "autofill"]
# Why a rule is broken: its own size, the turns on the bench, the seats that a repair keeps, the role locks, the other
# rules, or teams that were set by hand.
Cause = Literal["size", "turns", "repair", "locks", "rules", "hand"]


@dataclass(frozen=True)
class Compromise:
    kind: CompromiseKind
    keys: tuple[str, ...]  # Of a rule, all of its members who are here, whether they play or not.
    role: str | None = None  # The role asked for by a lock, or the one taken in a refused or autofilled seat.


@dataclass(frozen=True)
class LineUp:
    teams: tuple[Team, Team]  # Each in the order of ROLES.
    totals: tuple[float, float]
    spreads: tuple[float, float]
    parts: tuple[Part, ...]
    compromises: tuple[Compromise, ...]
    bench: tuple[str, ...]

    @property
    def objective(self) -> float:
        """Higher is better."""
        return sum(part.contribution for part in self.parts)

    @property
    def gap(self) -> float:
        return abs(self.totals[0] - self.totals[1])

    @property
    def broken_rules(self) -> list[Compromise]:
        return [each for each in self.compromises if each.kind in ("together", "apart")]

    @property
    def seating(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(seat.key for seat in team) for team in self.teams)


def evaluate(lobby: Lobby, model: Model, teams: Seating) -> LineUp:
    """Judge the given teams. The lobby's candidates must be this model's."""
    playing = {key for team in teams for key in team}
    if [len(team) for team in teams] != [TEAM_SIZE, TEAM_SIZE] or len(playing & lobby.by_key.keys()) != PLAYERS:
        raise ValueError("A line-up is two teams of five different players from the lobby.")
    first, second = (tuple(lobby.by_key[key].seats[lane] for lane, key in enumerate(team)) for team in teams)
    totals = _total(first), _total(second)
    spreads = _spread(first), _spread(second)
    parts = (
        Part("Balance", PERFECT_BALANCE - min(model.gap_cap, abs(totals[0] - totals[1])), 1.0),
        Part("Spread", sum(spreads), -model.spread_weight),
        Part(model.comfort_label, sum(seat.comfort_cost for seat in first + second), -model.comfort_weight),
        *_optional_parts(lobby, model, first, second),
    )
    compromises = tuple(_compromises(lobby, teams, first + second))
    bench = tuple(key for key in lobby.by_key if key not in playing)
    return LineUp((first, second), totals, spreads, parts, compromises, bench)


def _total(team: Team) -> float:
    return sum(seat.score for seat in team)


def _spread(team: Team) -> float:
    """The population standard deviation; statistics.pstdev would take longer than the whole search."""
    return math.dist([seat.score for seat in team], [_total(team) / TEAM_SIZE] * TEAM_SIZE) / math.sqrt(TEAM_SIZE)


def _optional_parts(lobby: Lobby, model: Model, first: Team, second: Team) -> Iterator[Part]:
    if model.lane_weight:
        lane_gaps = sum(abs(one.score - other.score) for one, other in zip(first, second, strict=True))
        yield Part("Lane gaps", lane_gaps, -model.lane_weight)
    if seat_costs := sum(lobby.seat_costs.get((seat.key, seat.role), 0.0) for seat in first + second):
        yield Part("Turns off-role", seat_costs, -1.0)
    teams = [{seat.key for seat in team} for team in (first, second)]
    if pair_costs := sum(cost for pair, cost in lobby.pair_costs.items() for team in teams if team.issuperset(pair)):
        yield Part("Recent team-mates", pair_costs, -1.0)
    if repeats := sum(lobby.stale_teams[frozenset(team)] for team in teams):
        yield Part("Repeated teams", repeats, -REPEATED_TEAM_COST)


def _compromises(lobby: Lobby, teams: Seating, seats: Sequence[Placement]) -> Iterator[Compromise]:
    """In the order of precedence."""
    for seat in seats:
        if lobby.locks.get(seat.key, seat.role) != seat.role:
            yield Compromise("lock", (seat.key,), lobby.locks[seat.key])
    yield from _broken_rules(lobby, teams)
    yield from (Compromise("refused", (seat.key,), seat.role) for seat in seats if seat.refused)
    yield from (Compromise("autofill", (seat.key,), seat.role) for seat in seats if seat.kind == "autofill")


def _broken_rules(lobby: Lobby, teams: Seating) -> Iterator[Compromise]:
    first, second = map(set, teams)
    for group in map(lobby.present, lobby.together):
        if group & (first | second) and not (group <= first or group <= second):
            yield Compromise("together", tuple(sorted(group)))
    for group in map(lobby.present, lobby.apart):
        if len(group & first) > 1 or len(group & second) > 1:
            yield Compromise("apart", tuple(sorted(group)))
