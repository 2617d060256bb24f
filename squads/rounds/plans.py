"""People and options in, rounds out. Pages, REST and the command all plan here. Needs no Django settings.

A person has one id through all the rounds: their place in a list, or in a league their player's id.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import NamedTuple, assert_never

import numpy as np

from rosters.common.wording import listed_briefly
from squads.draws.options import Options
from squads.draws.splits import Grouping, Split, draw_request, draw_split
from squads.draws.wording import PIN_LEFT_OUT
from squads.engine.draws import Apart, DrawError, Entrant, NotAlone, Pin, Rule, Spread, Together, captains
from squads.engine.rounds import PastRound, RoundsRequest, check_limits, meetings_in, plan_rounds


class Round(NamedTuple):
    """A draw of those who are there, and the id of each."""

    split: Split
    ids: Sequence[int]


@dataclass(frozen=True)
class Outcome:
    """Plans store this, so a new field needs a default."""

    repeats: int  # each meeting of a pair after its first
    repeated_pairs: int
    repeats_by_rule: bool  # whether some are between people whom a rule keeps together
    optimal: bool  # proven: no plan that starts with the played rounds has fewer repeats
    played: int  # how many rounds were kept when the rest were last planned
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Plan:
    rounds: Sequence[Round]
    outcome: Outcome
    solve_seconds: float = field(default=0, compare=False)

    @property
    def options(self) -> Options:
        return self.rounds[-1].split.options

    @property
    def present(self) -> Sequence[int]:
        return self.rounds[-1].ids

    def first(self, played: int) -> Sequence[Round]:
        if not 0 <= played < len(self.rounds):
            raise DrawError(f"There are {len(self.rounds)} rounds, so none is left to plan after round {played}.")
        return self.rounds[:played]

    def noting(self, notes: Sequence[str]) -> "Plan":
        return replace(self, outcome=replace(self.outcome, notes=[*self.outcome.notes, *notes]))


def plan_list(
    people: Sequence[Entrant],
    options: Options,
    count: int,
    rules: Sequence[Rule] = (),
    reserves: Sequence[int] = (),
    played: Sequence[Round] = (),
) -> Plan:
    """Plan for a list. Reserves who are not needed to fill the teams have no part in it."""
    spare = reserves[max(len(reserves) - options.sizes(len(people), len(reserves)).substitutes, 0) :]
    plan = plan_for(people, sorted(set(range(len(people))).difference(spare)), options, count, rules, played)
    names = listed_briefly([people[place].name for place in spare])
    return plan.noting([f"The reserves are left out: {names}."] if spare else [])


def plan_for(
    people: Sequence[Entrant],
    present: Sequence[int],
    options: Options,
    count: int,
    rules: Sequence[Rule],
    played: Sequence[Round],
) -> Plan:
    """Plan for those of a list who are `present`, under what is left of its rules."""
    here, place = [people[each] for each in present], {each: place for place, each in enumerate(present)}
    left = list(dict.fromkeys(_rules_among(rules, place, {tag for person in here for tag in person.tags})))
    teams = len(options.sizes(len(here)).teams)
    fitting = [rule for rule in left if not (isinstance(rule, Pin) and rule.team >= teams)]
    return make_plan(here, present, options, count, fitting, played).noting([PIN_LEFT_OUT] if fitting != left else [])


def make_plan(
    people: Sequence[Entrant],
    ids: Sequence[int],
    options: Options,
    count: int,
    rules: Sequence[Rule],
    played: Sequence[Round],
    *,
    history: Sequence[Grouping] = (),
    may_balance: bool = True,
) -> Plan:
    """Raises DrawError. The `count` of rounds includes those `played`. Rules and `history` go by place in `people`."""
    check_limits(len(people), count)
    started = perf_counter()
    # One plain draw settles what all rounds share: the teams' names, and the rules that the options imply.
    model = draw_split(people, options, rules, may_balance=False)
    balanced = may_balance and options.mode == "balanced" and model.is_rated
    asked = draw_request(people, options, rules, options.sizes(len(people)))
    asked = replace(asked, rules=model.all_rules, balanced=balanced, history=history)
    found = plan_rounds(RoundsRequest(asked, count - len(played), _by_place(played, ids)))
    rounds = list(played)
    for draw in found.rounds:
        chosen = (
            () if options.captains == "none" else captains(draw, people, options.captains, options.seed + len(rounds))
        )
        led = [person for person in chosen if person is not None]
        rounds.append(Round(replace(model, draw=draw, captains=led, balanced=balanced), ids))
    everyone = list({each for one in rounds for each in one.ids})
    again = np.triu(meetings_in(_by_place(rounds, everyone), len(everyone)) - 1).clip(0)
    outcome = Outcome(
        int(again.sum()), int(np.count_nonzero(again)), found.repeats_by_rule > 0, found.optimal, len(played)
    )
    return Plan(rounds, outcome, perf_counter() - started)


def changed(present: Collection[int], leaving: Collection[int], arriving: Mapping[int, str]) -> list[int]:
    """Who is there afterwards. `arriving` gives each one's name."""
    if not set(leaving) <= set(present):
        raise DrawError("Someone who is to leave is not in the last round.")
    if already := [name for each, name in arriving.items() if each in present]:
        raise DrawError(f"Already here: {listed_briefly(already)}.")
    return sorted({*present, *arriving}.difference(leaving))


def _by_place(rounds: Sequence[Round], ids: Sequence[int]) -> list[PastRound]:
    """The rounds as they were for these people."""
    place = {each: place for place, each in enumerate(ids)}

    def places(one: Round, group: Sequence[int]) -> list[int]:
        return [place[each] for person in group if (each := one.ids[person]) in place]

    return [
        PastRound([places(one, team) for team in one.split.draw.teams], places(one, one.split.draw.substitutes))
        for one in rounds
    ]


def _rules_among(rules: Sequence[Rule], place: Mapping[int, int], tags: Collection[str]) -> Iterator[Rule]:
    for rule in rules:
        match rule:
            case Together() | Apart():
                if len(people := tuple(place[each] for each in rule.people if each in place)) > 1:
                    yield replace(rule, people=people)
            case Pin():
                if rule.person in place:
                    yield replace(rule, person=place[rule.person])
            case Spread() | NotAlone():
                if rule.tag in tags:
                    yield rule
            case _:
                assert_never(rule)
