"""Deal people out: by lot for a random draw, or strongest first as the start of a balanced one."""

from collections import Counter, defaultdict
from heapq import heapify, heappop, heapreplace
from random import Random

from squads.engine.draws.problem import Problem, Split
from squads.engine.draws.rules.layout import Layout


def deal_by_lot(players: int, teams: int, random: Random) -> Split:
    """A Fisher-Yates shuffle, dealt out in turn: every order is equally likely, and so is every split."""
    order = list(range(players))
    random.shuffle(order)
    return [order[team::teams] for team in range(teams)]


def deal_by_strength(problem: Problem, layout: Layout, seating: Split, blur: bool, random: Random) -> Split:
    """Each person joins the neediest team with a seat for them; `blur` upsets the order, so that a re-roll looks new.

    Blocks stay where `seating` has them, and others only take the seat of someone in the same spreads,
    so the rules that `seating` keeps still hold.
    """
    weights = problem.weights
    teams = [[person for person in team if person in layout.block_of] for team in seating]
    alike: dict[tuple[int, ...], list[tuple[int, int]]] = defaultdict(list)
    for number, team in enumerate(seating):
        for person in team:
            if person not in layout.block_of:
                alike[tuple(layout.spreads_of.get(person, ()))].append((person, number))
    mean = problem.total / len(weights)
    # How far each team is from its due, with every seat that is not being dealt yet taken at the mean.
    surplus = [
        sum(weights[person] - mean for person in team) + (0 if problem.averaged else mean * len(seats))
        for team, seats in zip(teams, seating, strict=True)
    ]
    for seats in sorted(alike.values(), key=len):
        room = Counter(number for _, number in seats)
        people = [person for person, _ in seats]
        people.sort(key=lambda person: -weights[person] - (mean / 2 if blur else 0.5) * random.random())
        shortfall = mean - min(map(weights.__getitem__, people))  # an open seat counts as the weakest
        queue = [(surplus[number] - shortfall * count, number) for number, count in room.items()]
        heapify(queue)
        for person in people:
            number = queue[0][1]
            teams[number].append(person)
            surplus[number] += weights[person] - mean
            room[number] -= 1
            if room[number]:
                heapreplace(queue, (surplus[number] - shortfall * room[number], number))
            else:
                heappop(queue)
    return teams
