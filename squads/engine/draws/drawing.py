"""Draw teams, or measure teams made by hand."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from .ratings import Ratings
from .request import DrawRequest
from .result import BrokenRule, Cause, Draw, Reason, Reroll
from .rules import constraints_of
from .sizes import players_by_lot

SWAP_WORK = 100_000


def draw(request: DrawRequest) -> Draw:
    random = Random(f"{request.seed} {len(request.avoid)}")
    players = players_by_lot(request, Random(request.seed))
    count, ratings = len(request.sizes.teams), Ratings.of(request.entrants)
    constraints = constraints_of(request, players)
    shown = {frozenset(map(frozenset, teams)) for teams in request.avoid}

    def teams_of(team_of: list[int]) -> list[list[int]]:
        teams: list[list[int]] = [[] for _ in range(count)]
        for person, team in zip(players, team_of, strict=True):
            teams[team].append(person)
        return teams

    def cost(team_of: list[int]) -> tuple[int, bool, Fraction]:
        teams = teams_of(team_of)
        gap = ratings.values_and_gap(teams, request.measure)[1] if request.balanced else Fraction()
        broken = sum(not constraint.holds(team_of, count) for constraint in constraints)
        return broken, frozenset(map(frozenset, teams)) in shown, gap

    team_of = [turn % count for turn in range(len(players))]
    random.shuffle(team_of)
    best = cost(team_of)
    for _ in range(min(2000, SWAP_WORK // len(players))):
        if not any(best):
            break
        trial = team_of.copy()
        for _ in range(random.randint(1, 2)):
            one, other = random.sample(range(len(players)), 2)
            trial[one], trial[other] = trial[other], trial[one]
        if (trial_cost := cost(trial)) <= best:
            team_of, best = trial, trial_cost
    result = evaluate(request, teams_of(team_of))
    result = replace(
        result, broken_rules=tuple(replace(b, reason=Reason(Cause.NOT_FOUND)) for b in result.broken_rules)
    )
    if request.rules and request.balanced:
        result = replace(result, gap_without_rules=min(result.gap, draw(replace(request, rules=(), avoid=())).gap))
    if shown:
        equal = not best[1] and (
            not request.balanced or all(result.gap <= evaluate(request, t).gap for t in request.avoid)
        )
        result = replace(result, reroll=Reroll.EQUAL if equal else Reroll.NONE_FOUND, repeated=best[1])
    return result


def evaluate(request: DrawRequest, teams: Sequence[Sequence[int]]) -> Draw:
    """Measure teams of any sizes. Whoever is on none of them is a substitute."""
    request.check_teams(teams)
    players = [person for team in teams for person in team]
    team_of = [index for index, team in enumerate(teams) for _ in team]
    values, gap = Ratings.of(request.entrants).values_and_gap(teams, request.measure)
    broken = tuple(
        BrokenRule(constraint.rule, Reason(Cause.BY_HAND))
        for constraint in constraints_of(request, players)
        if not constraint.holds(team_of, len(teams))
    )
    substitutes = tuple(sorted(set(range(len(request.entrants))).difference(players)))
    return Draw(tuple(map(tuple, teams)), substitutes, values, float(gap), 0.0, gap == 0, broken, not broken)
