"""What a draw has to say, in plain words. Needs no Django settings."""

from collections import Counter
from collections.abc import Sequence

from rosters.common.wording import amount
from squads.draws.splits import Split
from squads.engine.draws import Apart, BrokenRule, NotAlone, Pin, Reroll, Rule, Sizes, Spread

MAX_LISTED = 8
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
GIVEN_VERDICTS = {
    "by_hand": "Changed by hand.",
    "repair": "Mended after someone left.",
    "rematch": "The same teams as last game.",
}
REROLL_NOTES = {
    Reroll.NONE_LEFT: "No other split is as balanced, so this is the next best.",
    Reroll.NONE_FOUND: "No other split as balanced was found, so this is the next best.",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    if len(items) > MAX_LISTED:
        items = [*items[: MAX_LISTED - 1], f"{len(items) - MAX_LISTED + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def draw_title(number: int) -> str:
    return f"The {ORDINALS[number - 1]} draw" if number <= len(ORDINALS) else f"Draw number {number}"


def sizes_text(sizes: Sizes) -> str:
    parts = [f"{counted(count, 'team')} of {size:,}" for size, count in Counter(sizes.teams).items()]
    return listed([*parts, counted(sizes.substitutes, "substitute")] if sizes.substitutes else parts)


def rule_text(split: Split, rule: Rule) -> str:
    if isinstance(rule, Spread):
        return f"spread #{rule.tag} evenly"
    if isinstance(rule, NotAlone):
        return f"leave no #{rule.tag} alone in a team"
    if isinstance(rule, Pin):
        return f"pin {split.people[rule.person].name} to {split.team_names[rule.team]}"
    names = listed([split.people[person].name for person in rule.people])
    return f"keep {names} {'apart' if isinstance(rule, Apart) else 'together'}"


def broken_text(split: Split, broken: BrokenRule) -> str:
    text = f"The rule “{rule_text(split, broken.rule)}” is broken: {broken.reason.text}."
    others = [f"“{rule_text(split, rule)}”" for rule in broken.conflicts_with]
    return f"{text} It conflicts with {listed(others)}." if others else text


def verdict(split: Split) -> str:
    """How good the gap is, claiming no more than the search proved."""
    draw = split.draw
    if split.given:
        before = "" if split.drawn_gap is None else f" The draw had a gap of {amount(split.drawn_gap)}."
        return GIVEN_VERDICTS[split.given] + before
    if not split.balanced:
        return "Drawn at random."
    # Substitutes are chosen by lot, and other ones might have left a smaller gap.
    scope = (" for those who play" if draw.substitutes else "") + (" with these rules" if split.rules else "")
    if draw.optimal:
        return f"This is the best possible{scope}."
    return f"This is at most {amount(draw.gap - draw.lower_bound)} from the best that can be{scope}."


def rating_notes(split: Split) -> list[str]:
    """Whatever more there is to say that depends on the ratings."""
    draw, notes = split.draw, []
    if draw.reroll in REROLL_NOTES and not draw.repeated:
        notes.append(REROLL_NOTES[draw.reroll])
    if draw.gap_without_rules is not None:
        rules, cost = ("rule", "costs") if len(split.rules) == 1 else ("rules", "cost")
        if draw.gap_without_rules < draw.gap:
            notes.append(f"The gap would be {amount(draw.gap_without_rules)} without the {rules}.")
        else:
            notes.append(f"The {rules} {cost} nothing in balance.")
    if split.is_rated and (unrated := sum(person.rating is None for person in split.people)):
        who = "One unrated person counts" if unrated == 1 else f"{unrated:,} unrated people count"
        notes.append(f"{who} as the average of the rated.")
    return notes


def plain_notes(split: Split) -> list[str]:
    """Whatever more there is to say that gives no rating away."""
    notes = []
    if split.draw.repeated:
        notes.append("No new split was found, so this one has been shown before.")
    if split.draw.broken_rules and not split.draw.rules_proven and not split.given:
        notes.append("The search could not rule out a split that breaks fewer rules.")
    return notes
