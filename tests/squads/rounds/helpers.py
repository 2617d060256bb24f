from itertools import combinations

PUPILS = [f"Pupil {number}" for number in range(1, 29)]


def groups(one):
    return [[player["name"] for player in team["players"]] for team in one["teams"]]


def names_in(one):
    return {name for team in groups(one) for name in team} | {player["name"] for player in one["substitutes"]}


def pairs_in(*rounds):
    return [pair for one in rounds for team in groups(one) for pair in combinations(sorted(team), 2)]


def repeats_in(summary):
    pairs = pairs_in(*summary["rounds"])
    return len(pairs) - len(set(pairs))
