"""The JSON that a saved draw's revision keeps, and a quick draw's page too. It names nobody: people go by their place.

Stored draws must open in every later release: add fields with defaults, and migrate any other change.
"""

from collections.abc import Sequence
from typing import Literal, Self, assert_never

from msgspec import Struct

from squads.draws.options import Options
from squads.draws.splits import Grouping, Split, WhyGiven
from squads.engine.draws import (
    Apart,
    BrokenRule,
    Cause,
    Draw,
    Entrant,
    NotAlone,
    Pin,
    Reason,
    Reroll,
    Rule,
    Spread,
    Together,
)

RuleKind = Literal["together", "apart", "pin", "spread", "not_alone"]


class StoredRule(Struct, omit_defaults=True):
    kind: RuleKind
    people: list[int]
    team: int | None = None
    tag: str = ""

    @classmethod
    def of(cls, rule: Rule) -> Self:
        match rule:
            case Together():
                return cls("together", list(rule.people))
            case Apart():
                return cls("apart", list(rule.people))
            case Pin():
                return cls("pin", [rule.person], rule.team)
            case Spread():
                return cls("spread", [], tag=rule.tag)
            case NotAlone():
                return cls("not_alone", [], tag=rule.tag)
            case _:
                assert_never(rule)

    def restored(self) -> Rule:
        match self.kind:
            case "together":
                return Together(tuple(self.people))
            case "apart":
                return Apart(tuple(self.people))
            case "pin":
                assert self.team is not None
                return Pin(self.people[0], self.team)
            case "spread":
                return Spread(self.tag)
            case "not_alone":
                return NotAlone(self.tag)
            case _:
                assert_never(self.kind)


class StoredBreak(Struct):
    """Rules go by their place among `rules` followed by `implied_rules`."""

    rule: int
    conflicts_with: list[int]
    cause: Cause
    people: int
    limit: int


class Inputs(Struct):
    options: Options
    rules: list[StoredRule]
    drawn: int  # So many of the first seats took part in the draw, and the rest were benched beforehand.
    implied_rules: list[StoredRule] = []
    reserves: list[int] = []

    @classmethod
    def of(cls, split: Split) -> Self:
        rules, implied = (list(map(StoredRule.of, each)) for each in (split.rules, split.implied_rules))
        return cls(split.options, rules, len(split.people), implied, list(split.reserves))


class Outcome(Struct):
    values: tuple[float, ...]
    gap: float
    lower_bound: float
    optimal: bool
    broken_rules: list[StoredBreak]
    rules_proven: bool
    gap_without_rules: float | None
    reroll: Reroll | None
    repeated: bool
    captains: list[int]
    number: int
    balanced: bool
    given: WhyGiven | None
    drawn_gap: float | None
    notes: list[str]
    best_gap: float | None = None
    top_heavy: int | None = None

    @classmethod
    def of(cls, split: Split, notes: Sequence[str] = ()) -> Self:
        draw, place = split.draw, {rule: index for index, rule in enumerate(split.all_rules)}
        return cls(
            values=draw.values,
            gap=draw.gap,
            lower_bound=draw.lower_bound,
            optimal=draw.optimal,
            broken_rules=[
                StoredBreak(
                    place[broken.rule],
                    [place[rule] for rule in broken.conflicts_with],
                    broken.reason.cause,
                    broken.reason.people,
                    broken.reason.limit,
                )
                for broken in draw.broken_rules
            ],
            rules_proven=draw.rules_proven,
            gap_without_rules=draw.gap_without_rules,
            reroll=draw.reroll,
            repeated=draw.repeated,
            captains=list(split.captains),
            number=split.number,
            balanced=split.balanced,
            given=split.given,
            drawn_gap=split.drawn_gap,
            notes=list(notes),
            best_gap=draw.best_gap,
            top_heavy=split.top_heavy,
        )


def restore(
    people: Sequence[Entrant], teams: Grouping, team_names: Sequence[str], inputs: Inputs, outcome: Outcome
) -> Split:
    rules = [rule.restored() for rule in (*inputs.rules, *inputs.implied_rules)]
    draw = Draw(
        teams=tuple(map(tuple, teams)),
        substitutes=tuple(sorted(set(range(len(people))).difference(*teams))),
        values=outcome.values,
        gap=outcome.gap,
        lower_bound=outcome.lower_bound,
        optimal=outcome.optimal,
        broken_rules=tuple(
            BrokenRule(
                rules[broken.rule],
                Reason(broken.cause, broken.people, broken.limit),
                tuple(rules[index] for index in broken.conflicts_with),
            )
            for broken in outcome.broken_rules
        ),
        rules_proven=outcome.rules_proven,
        gap_without_rules=outcome.gap_without_rules,
        reroll=outcome.reroll,
        repeated=outcome.repeated,
        best_gap=outcome.best_gap,
    )
    return Split(
        people=people,
        options=inputs.options,
        rules=rules[: len(inputs.rules)],
        draw=draw,
        team_names=team_names,
        captains=outcome.captains,
        number=outcome.number,
        balanced=outcome.balanced,
        given=outcome.given,
        drawn_gap=outcome.drawn_gap,
        reserves=inputs.reserves,
        top_heavy=outcome.top_heavy,
        implied_rules=rules[len(inputs.rules) :],
    )
