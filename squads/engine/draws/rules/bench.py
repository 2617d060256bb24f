"""Who sits out: reserves first, then whoever the lot picks, changed only where that keeps more rules.

A random walk mends the rules that the lot breaks by itself, such as a benched keeper. If rules are still broken, other
benches are tried in turn. People under the same rules are alike, so trying each mix of such kinds misses nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations_with_replacement, product
from random import Random
from typing import assert_never

from squads.engine.draws.budget import Budget
from squads.engine.draws.request import Apart, DrawRequest, NotAlone, Pin, Spread, Together

from .constraints import Demand, demands_of
from .selection import Selection

WALK_STEPS, SEARCH_STEPS = 150_000, 150_000
SWAPS_PER_RULE = 30
RIVALS = 12  # of so many people picked by lot, the one who breaks fewest rules changes places
TRIAL_STEPS = 100

Bench = frozenset[int]


def select_players(request: DrawRequest, last_players: Collection[int], random: Random) -> tuple[Selection, bool]:
    """The players, and whether it is proven that no others break fewer rules. `last_players` play again if they can."""
    lot, sizes = Random(f"bench {request.seed}"), request.sizes
    everyone = set(range(len(request.entrants)))
    waiting = set(request.reserves[::-1][: sizes.substitutes])
    demands, out = demands_of(request, waiting), set(request.turns.resting) if request.turns else waiting
    may_sit = list(request.turns.either) if request.turns else sorted(everyone - waiting)
    if (seats := sizes.substitutes - len(out)) and not request.turns:
        lot.shuffle(may_sit)
        may_sit.sort(key=set(last_players).__contains__)
    if seats and demands:
        return _BenchSearch(demands, may_sit, everyone - out, sizes.teams, lot).best(frozenset(may_sit[:seats]))
    return Selection(demands, everyone.difference(out, may_sit[:seats]), sizes.teams, random), True


class _BenchSearch:
    """Of the `available`, `people` are those who may sit out, in the order of the lot."""

    def __init__(
        self, demands: list[Demand], people: list[int], available: Collection[int], sizes: Sequence[int], random: Random
    ) -> None:
        self.demands, self.people, self.sizes, self.random = demands, people, sizes, random
        self.rules_of: dict[int, list[int]] = {person: [] for person in available}
        self.sure_to_play = set(available).difference(people)
        self.members: dict[int, list[int]] = {}
        for rule, demand in enumerate(demands):
            members = [person for person in demand.people if person in self.rules_of]
            # The only one of a kind in the whole list is not made to sit out for it.
            if not (isinstance(demand.rule, NotAlone) and len(members) == 1):
                self.members[rule] = members
                for person in members:
                    self.rules_of[person].append(rule)
        self.budget = Budget(SEARCH_STEPS)

    def best(self, bench: Bench) -> tuple[Selection, bool]:
        bench = self._walk(bench)
        best = self._selection(bench)
        fewest, proven = len(self._faults(bench)) + best.compromise.broken, best.compromise.fewest
        others, tried = self._others(bench), {self._mix(bench)}
        while fewest and (bench := next(others, frozenset())):
            if not self.budget.spend(len(bench) + len(self.members)):
                return best, False
            if (mix := self._mix(bench)) in tried or (faults := len(self._faults(bench))) >= fewest:
                continue
            tried.add(mix)
            selection = self._selection(bench)
            proven &= selection.compromise.fewest
            if faults + selection.compromise.broken < fewest:
                best, fewest, others = selection, faults + selection.compromise.broken, self._others(bench)
        return best, not fewest or (proven and self.budget.left > 0)

    def _selection(self, bench: Bench) -> Selection:
        selection = Selection(self.demands, self.rules_of.keys() - bench, self.sizes, self.random)
        setup = TRIAL_STEPS + len(self.people) + sum(map(len, self.members.values()))
        self.budget.spend(setup + selection.compromise.steps)
        return selection

    def _mix(self, bench: Bench) -> tuple[tuple[int, ...], ...]:
        return tuple(sorted(tuple(self.rules_of[person]) for person in bench))

    def _kinds(self, people: Collection[int]) -> list[list[int]]:
        kinds = defaultdict(list)
        for person in self.people:
            if person in people:
                kinds[tuple(self.rules_of[person])].append(person)
        return list(kinds.values())

    def _others(self, bench: Bench) -> Iterator[Bench]:
        """The benches one swap away, and then one of every mix, while the steps last."""
        for playing, sitting in product(self._kinds(self.rules_of.keys() - bench), self._kinds(bench)):
            yield bench ^ {playing[0], sitting[-1]}
        kinds = self._kinds(self.rules_of)
        for mix in combinations_with_replacement(range(len(kinds)), len(bench)):
            if not self.budget.spend(len(bench)):
                return
            other = frozenset(person for kind, count in Counter(mix).items() for person in kinds[kind][:count])
            if len(other) == len(bench):
                yield other

    def _sitting(self, bench: Collection[int]) -> Counter[int]:
        """By rule, how many of its people are on this bench."""
        return Counter(rule for person in bench for rule in self.rules_of[person])

    def _is_broken(self, rule: int, sitting: int) -> bool:
        return self.demands[rule].fault(len(self.members[rule]) - sitting, len(self.sizes)) is not None

    def _faults(self, bench: Bench) -> list[int]:
        sitting = self._sitting(bench)
        return [rule for rule in self.members if self._is_broken(rule, sitting[rule])]

    def _walk(self, bench: Bench) -> Bench:
        """The first bench with the fewest faults, on a walk whose every swap works towards mending one."""
        budget, faults = Budget(WALK_STEPS), self._faults(bench)
        best, fewest = bench, len(faults)
        for _ in range(SWAPS_PER_RULE * len(self.members)):
            if not faults or not budget.spend(TRIAL_STEPS + len(self.members) + len(self.people) // 10):
                break
            bench = self._swapped_for(self.random.choice(faults), bench)
            if len(faults := self._faults(bench)) < fewest:
                best, fewest = bench, len(faults)
        return best

    def _swapped_for(self, rule: int, bench: Bench) -> Bench:
        benching, covered = self._needs_more_out(rule, bench), set(self.members[rule])
        movers = [person for person in self.members[rule] if (person in bench) != benching]
        movers = [person for person in movers if person not in self.sure_to_play]
        partners = [person for person in self.people if (person in bench) == benching and person not in covered]
        if not movers or not partners:
            return bench
        mover, step = self.random.choice(movers), 1 if benching else -1
        sitting = self._sitting(bench ^ {mover})

        def harm(partner: int) -> int:
            rules = self.rules_of[partner]
            return sum(self._is_broken(one, sitting[one] - step) - self._is_broken(one, sitting[one]) for one in rules)

        return bench ^ {mover, min(self.random.sample(partners, min(RIVALS, len(partners))), key=harm)}

    def _needs_more_out(self, rule: int, bench: Bench) -> bool:
        match kind := self.demands[rule].rule:
            case Together() | NotAlone():
                # Following one of them by lot leaves each as likely to sit out as they were.
                leader = self.random.choice(self.demands[rule].people)
                return leader in bench or leader not in self.rules_of
            case Apart():
                return True
            case Pin() | Spread():
                return False
            case _:
                assert_never(kind)
