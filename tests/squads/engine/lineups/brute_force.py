"""Every line-up, priced one split at a time, with no bounds and none of the search's code."""

from itertools import combinations, permutations

import numpy as np

from squads.engine.lineups.facts import ROLES
from squads.engine.lineups.lobby import REPEATED_TEAM_COST

ORDERS = np.array(list(permutations(range(5))))
DIGIT = 100  # More than any one level of precedence can add up to in these tests.


def seat_values(lobby, model, seat):
    place = seat.key, seat.role
    level = (
        DIGIT**5 * (seat.key in lobby.locks and lobby.locks[seat.key] != seat.role)
        + DIGIT**2 * seat.refused
        + DIGIT * lobby.role_debts.get(place, 0)
        + (model.name == "classic" and seat.kind == "autofill")
    )
    return seat.score, model.comfort_weight * seat.comfort_cost + lobby.seat_costs.get(place, 0), level


def seat_team(lobby, model, team, values):
    scores, costs, levels = np.array([values[key] for key in team])[ORDERS, range(len(ROLES))].T
    repeats = sum(set(team) == set(old) for split in lobby.stale_splits for old in split)
    costs = costs.sum(axis=0) + model.spread_weight * scores.std(axis=0) + REPEATED_TEAM_COST * repeats
    costs += sum(cost for pair, cost in lobby.pair_costs.items() if set(pair) <= set(team))
    return scores, costs, levels.sum(axis=0)


def broken_rules(lobby, teams):
    """Whether each together rule is broken, then each apart rule."""
    here = {*lobby.by_key, *lobby.sidelined}

    def places(group):
        return [next((side for side in (0, 1) if key in teams[side]), "bench") for key in here.intersection(group)]

    together = [len(set(places(group))) > 1 for group in lobby.together]
    return together + [max(map(places(group).count, (0, 1))) > 1 for group in lobby.apart]


def rule_level(lobby, teams):
    facing = sum(all(set(team) & set(group) for team in teams) for group in lobby.together)
    return DIGIT**4 * sum(broken_rules(lobby, teams)) + DIGIT**3 * facing


def brute_force(lobby, model):
    """The best objective of each split at the best level of precedence, and the number of line-ups there."""
    values = {each.key: [seat_values(lobby, model, seat) for seat in each.seats] for each in lobby.candidates}
    seated = {team: seat_team(lobby, model, team, values) for team in combinations(values, 5)}
    best_level, objectives, count = np.inf, {}, 0
    for teams in combinations(seated, 2):
        playing = {*teams[0], *teams[1]}
        if len(playing) < 10 or not playing.issuperset(lobby.must_play):
            continue
        (scores_a, costs_a, levels_a), (scores_b, costs_b, levels_b) = map(seated.get, teams)
        levels = np.add.outer(levels_a + rule_level(lobby, teams), levels_b)
        if levels.min() < best_level:
            best_level, objectives, count = levels.min(), {}, 0
        a, b = np.nonzero(levels == best_level)
        if len(a):
            leads = scores_a[:, a] - scores_b[:, b]
            balance = 100 - abs(leads.sum(axis=0))
            balance = balance.clip(min=0) if model.name == "classic" else balance
            objective = balance - model.lane_weight * abs(leads).sum(axis=0) - costs_a[a] - costs_b[b]
            objectives[frozenset(map(frozenset, teams))] = objective.max()
            count += len(a)
    return objectives, count
