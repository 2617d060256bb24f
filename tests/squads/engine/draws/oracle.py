"""Brute force over every split, written from the rules' definitions and sharing no code with the engine."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

from squads.engine.draws import Apart, DrawRequest, Entrant, NotAlone, Pin, Together, plan_sizes


def request_for(ratings, teams=2, **options):
    entrants = [Entrant(f"Person {number}", rating) for number, rating in enumerate(ratings)]
    return DrawRequest(entrants, plan_sizes(len(entrants), teams), **options)


def tagged(counts):
    """So many people with each tag, rated 1 to 10 in turn."""
    tags = [tag for tag, count in counts.items() for _ in range(count)]
    return [Entrant("Someone", number * 7 % 10 + 1, frozenset([tag])) for number, tag in enumerate(tags)]


def key(teams):
    return frozenset(map(frozenset, teams))


def splits(people, sizes):
    """Every split once, whichever team is on which side."""
    if not people:
        yield ()
        return
    for size in set(sizes):
        other_sizes = list(sizes)
        other_sizes.remove(size)
        for mates in combinations(people[1:], size - 1):
            for rest in splits([person for person in people[1:] if person not in mates], other_sizes):
                yield ((people[0], *mates), *rest)


def holds(rule, request, teams):
    playing = {person for team in teams for person in team}
    if isinstance(rule, Pin):
        return rule.person in teams[rule.team]
    if isinstance(rule, Together):
        return playing.isdisjoint(rule.people) or any(set(rule.people) <= set(team) for team in teams)
    if isinstance(rule, Apart):
        return all(len(set(rule.people) & set(team)) <= 1 for team in teams)
    counts = [sum(rule.tag in request.entrants[person].tags for person in team) for team in teams]
    if isinstance(rule, NotAlone):
        return 1 not in counts
    benched = set(range(len(request.entrants))).difference(playing, request.reserves)
    is_missed = 0 in counts and any(rule.tag in request.entrants[person].tags for person in benched)
    return max(counts) - min(counts) <= 1 and not is_missed


def fewest_broken(request, teams, rules):
    """The fewest of these rules that the split breaks, over every order of its teams."""
    pins = [rule for rule in rules if isinstance(rule, Pin)]
    orders = permutations(teams) if pins else [teams]
    broken_pins = min(sum(not holds(pin, request, order) for pin in pins) for order in orders)
    return broken_pins + sum(not holds(rule, request, teams) for rule in rules if not isinstance(rule, Pin))


def may_soften(request, fewest):
    """A broken rule that nobody be alone is still kept for all but one, which may cost balance."""
    return fewest > 0 and any(isinstance(rule, NotAlone) for rule in request.rules)


def gaps(request, players=None):
    """The exact gap of every split."""
    rated = [Fraction(str(entrant.rating)) for entrant in request.entrants if entrant.rating is not None]
    mean = sum(rated) / len(rated) if rated else Fraction()
    ratings = [mean if entrant.rating is None else Fraction(str(entrant.rating)) for entrant in request.entrants]

    @cache
    def value(team):
        return sum(ratings[person] for person in team) / (len(team) if request.measure == "average" else 1)

    every = splits(list(players or range(len(ratings))), request.sizes.teams)
    return {key(teams): max(map(value, teams)) - min(map(value, teams)) for teams in every}
