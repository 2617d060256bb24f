"""The rules that nobody types: mixing by an attribute, and spreading positions. Needs no Django settings."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rosters.files.attributes import KEEPER, attributes_in, positions_in
from rosters.files.problems import quoted
from squads.draws.options import MAX_RULES, Options
from squads.engine.draws import DrawError, Entrant, NotAlone, Rule, Spread

POSITION = "#"  # No typed tag can start with it.
MAX_POSITIONS = 20


class MixingOffer(NamedTuple):
    attribute: str
    is_mixed: bool
    is_not_alone: bool


def mixing_offers(people_tags: Iterable[Iterable[str]], options: Options) -> list[MixingOffer]:
    """The attributes that these people differ in, and those that the options use."""
    return [
        MixingOffer(name, name in options.mix, name in options.not_alone)
        for name, values in attributes_in(people_tags).items()
        if 1 < len(values) < min(values.total(), MAX_RULES) or name in (*options.mix, *options.not_alone)
    ]


def require_attributes(people_tags: Iterable[Iterable[str]], names: Collection[str]) -> None:
    known = attributes_in(people_tags) if names else {}
    for name in names:
        if name not in known:
            hint = (
                f"Choose from {', '.join(list(known)[:MAX_POSITIONS])}." if known else "Give it a column in the list."
            )
            raise DrawError(f"Nobody has the attribute {quoted(name)}. {hint}")


def mixing_rules(people: Sequence[Entrant], options: Options, others: Sequence[Rule]) -> list[Rule]:
    """The rules to add to the others. A value that one person has is not spread, which would spare them the bench."""
    if not (options.mix or options.not_alone):
        return []
    attributes = attributes_in(person.tags for person in people)
    rules: list[Rule] = [
        *(Spread(tag) for name in options.mix for tag, count in attributes.get(name, Counter()).items() if count > 1),
        *(NotAlone(tag) for name in options.not_alone for tag in attributes.get(name, ())),
    ]
    if len(rules) + len(others) > MAX_RULES:
        raise DrawError(f"Each value of an attribute takes a rule, and a draw can have {MAX_RULES} rules at most.")
    return [rule for rule in dict.fromkeys(rules) if rule not in others]


def with_positions(people: Sequence[Entrant]) -> list[Entrant]:
    """Each position gets one tag, however the list spells it."""
    return [
        replace(person, tags=person.tags | {POSITION + position for position in positions_in(person.tags)})
        for person in people
    ]


def position_rules(people: Sequence[Entrant], others: Sequence[Rule]) -> list[Rule]:
    """For people `with_positions`. A lone keeper always plays, but a lone winger takes their chance."""
    counts = Counter(tag for person in people for tag in sorted(person.tags) if tag.startswith(POSITION))
    typed = [rule.tag for rule in others if isinstance(rule, Spread)]

    def is_spread_already(tag: str) -> bool:
        return any(all((tag in person.tags) == (each in person.tags) for person in people) for each in typed)

    return [
        Spread(tag)
        for tag, count in counts.most_common(MAX_POSITIONS)
        if (count > 1 or tag == POSITION + KEEPER) and not is_spread_already(tag)
    ]
