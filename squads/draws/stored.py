"""A split as JSON that names nobody, for a saved draw's revision or a quick draw's page, and back."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from squads.draws.options import Options
from squads.draws.splits import Grouping, Split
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

Record = dict[str, Any]


def rule_record(rule: Rule) -> Record:
    match rule:
        case Pin():
            return {"kind": "pin", "people": [rule.person], "team": rule.team}
        case Spread():
            return {"kind": "spread", "people": [], "tag": rule.tag}
        case NotAlone():
            return {"kind": "not_alone", "people": [], "tag": rule.tag}
        case _:
            return {"kind": "together" if isinstance(rule, Together) else "apart", "people": list(rule.people)}


def make_rule(kind: str, people: Sequence[int], team: int | None = None, tag: str = "") -> Rule:
    if kind == "spread":
        return Spread(tag)
    if kind == "not_alone":
        return NotAlone(tag)
    if team is not None:
        return Pin(people[0], team)
    return Together(tuple(people)) if kind == "together" else Apart(tuple(people))


def inputs_of(split: Split) -> Record:
    return {"options": asdict(split.options), "rules": [rule_record(rule) for rule in split.rules]}


def outcome_of(split: Split) -> Record:
    draw, place = split.draw, {rule: index for index, rule in enumerate(split.rules)}
    return {
        "values": draw.values,
        "gap": draw.gap,
        "lower_bound": draw.lower_bound,
        "optimal": draw.optimal,
        "broken_rules": [
            {
                "rule": place[broken.rule],
                "conflicts_with": [place[rule] for rule in broken.conflicts_with],
                **asdict(broken.reason),
            }
            for broken in draw.broken_rules
        ],
        "rules_proven": draw.rules_proven,
        "gap_without_rules": draw.gap_without_rules,
        "reroll": draw.reroll,
        "repeated": draw.repeated,
        "captains": split.captains,
        "number": split.number,
        "balanced": split.balanced,
        "given": split.given,
        "drawn_gap": split.drawn_gap,
    }


def restore(
    people: Sequence[Entrant], teams: Grouping, team_names: Sequence[str], inputs: Record, outcome: Record
) -> Split:
    rules = [make_rule(**rule) for rule in inputs["rules"]]
    draw = Draw(
        teams=tuple(map(tuple, teams)),
        substitutes=tuple(sorted(set(range(len(people))).difference(*teams))),
        values=tuple(outcome["values"]),
        gap=outcome["gap"],
        lower_bound=outcome["lower_bound"],
        optimal=outcome["optimal"],
        broken_rules=tuple(
            BrokenRule(
                rules[broken["rule"]],
                Reason(Cause(broken["cause"]), broken["people"], broken["limit"]),
                tuple(rules[index] for index in broken["conflicts_with"]),
            )
            for broken in outcome["broken_rules"]
        ),
        rules_proven=outcome["rules_proven"],
        gap_without_rules=outcome["gap_without_rules"],
        reroll=outcome["reroll"] and Reroll(outcome["reroll"]),
        repeated=outcome["repeated"],
    )
    history = {key: outcome[key] for key in ("captains", "number", "balanced", "given", "drawn_gap")}
    return Split(people, Options(**inputs["options"]), rules, draw, team_names, **history)
