"""Rules that must hold, reduced to two shapes that do not care which team is which.

A block of people stays together, and a spread of people is dealt evenly. People kept apart are a spread with no
more people than teams. People pinned to one team are a block, and one person from each such block makes a spread.
People who may not be alone are counted by team as a spread is, but any count other than one will do.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Self, assert_never

from squads.engine.draws.problem import Split
from squads.engine.draws.request import Apart, NotAlone, Pin, Spread, Together

from .constraints import Constraint

Group = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Unit:
    """A block, or a person in none: what moves as one. `spreads` holds (spread, how many of its people are here)."""

    people: Group
    spreads: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Layout:
    blocks: Sequence[Group] = ()
    spreads: Sequence[Group] = ()
    pinned: dict[int, int] = field(default_factory=dict)  # team: one of the people pinned to it
    paired: frozenset[int] = frozenset()  # the spreads that only may not leave anyone alone

    @classmethod
    def of(cls, constraints: Iterable[Constraint]) -> Self:
        together, paired = [], set()
        spreads: list[Group] = []
        pins: dict[int, list[int]] = defaultdict(list)
        for constraint in constraints:
            match constraint.rule:
                case Together():
                    together.append(constraint.people)
                case Apart() | Spread():
                    spreads.append(constraint.people)
                case Pin(team=team):
                    pins[team] += constraint.people
                case NotAlone():
                    paired.add(len(spreads))
                    spreads.append(constraint.people)
                case _:
                    assert_never(constraint.rule)
        pinned = {team: people[0] for team, people in pins.items()}
        if len(pinned) > 1:
            spreads.append(tuple(pinned.values()))
        blocks = [block for block in merged([*together, *pins.values()]) if len(block) > 1]
        return cls(blocks, spreads, pinned, frozenset(paired))

    @cached_property
    def spreads_of(self) -> dict[int, list[int]]:
        spreads = defaultdict(list)
        for index, people in enumerate(self.spreads):
            for person in people:
                spreads[person].append(index)
        return dict(spreads)

    @cached_property
    def block_of(self) -> dict[int, Group]:
        return {person: block for block in self.blocks for person in block}

    @cached_property
    def units(self) -> list[Unit]:
        """The people whom a rule covers."""
        groups = [*self.blocks, *((person,) for person in self.spreads_of if person not in self.block_of)]
        counts = (Counter(index for person in group for index in self.spreads_of.get(person, ())) for group in groups)
        return [Unit(group, tuple(sorted(count.items()))) for group, count in zip(groups, counts, strict=True)]

    def free_people(self, count: int) -> list[int]:
        return [person for person in range(count) if person not in self.spreads_of and person not in self.block_of]

    def quota(self, spread: int, teams: int) -> tuple[int, int]:
        """The fewest and most of a spread's people that one team may have."""
        people = len(self.spreads[spread])
        return (0, people) if spread in self.paired else (people // teams, -(-people // teams))

    def in_order(self, teams: Split, random: Random) -> Split:
        """Teams with pins go where they are pinned; the rest follow by lot, larger teams first."""
        team_of = {person: index for index, team in enumerate(teams) for person in team} if self.pinned else {}
        # Pins that cannot all hold may claim one team twice.
        claims = {team_of[person]: place for place, person in self.pinned.items()}
        placed = {place: teams[index] for index, place in claims.items()}
        rest = [team for index, team in enumerate(teams) if index not in claims]
        random.shuffle(rest)
        rest.sort(key=len)
        return [placed.get(place) or rest.pop() for place in range(len(teams))]


def merged(groups: Iterable[Iterable[int]]) -> list[Group]:
    """Join the groups that share a member."""
    joined: list[set[int]] = []
    for group in map(set, groups):
        touching = [other for other in joined if not other.isdisjoint(group)]
        for other in touching:
            joined.remove(other)
        joined.append(group.union(*touching))
    return [tuple(sorted(group)) for group in joined]
