"""What a draw has to say, in plain words. Needs no Django settings."""

from collections import Counter
from typing import assert_never

from rosters.common.wording import amount, counted, listed_briefly, rating_text
from rosters.files.attributes import BETWEEN
from squads.draws.mixing import POSITION
from squads.draws.splits import Split
from squads.engine.draws import Apart, BrokenRule, NotAlone, Pin, Reroll, Rule, Sizes, Spread, Together

PIN_LEFT_OUT = "A pin was left out, because this draw has too few teams for it."
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
GIVEN_VERDICTS = {
    "by_hand": "Changed by hand.",
    "repair": "Mended after someone left.",
    "regroup": "Changed as the evening went on.",
    "rematch": "The same teams as last game.",
}
REROLL_NOTES = {
    Reroll.NONE_LEFT: "No other split is as balanced, so this is the next best.",
    Reroll.NONE_FOUND: "No other split as balanced was found, so this is the next best.",
}


def draw_title(number: int) -> str:
    return f"The {ORDINALS[number - 1]} draw" if number <= len(ORDINALS) else f"Draw number {number}"


def sizes_text(sizes: Sizes) -> str:
    parts = [f"{counted(count, 'team')} of {size:,}" for size, count in Counter(sizes.teams).items()]
    return listed_briefly([*parts, counted(sizes.substitutes, "substitute")] if sizes.substitutes else parts)


def rule_text(split: Split, rule: Rule) -> str:
    match rule:
        case Spread():
            return f"spread {_tag_text(rule.tag)} evenly"
        case NotAlone():
            return f"nobody is the only {_tag_text(rule.tag)} in a team"
        case Pin():
            return f"pin {split.people[rule.person].name} to {split.team_names[rule.team]}"
        case Together():
            return f"keep {listed_briefly([split.people[person].name for person in rule.people])} together"
        case Apart():
            return f"keep {listed_briefly([split.people[person].name for person in rule.people])} apart"
        case _:
            assert_never(rule)


def _tag_text(tag: str) -> str:
    """An attribute's value, as in "f (gender)", or a tag as it is typed."""
    attribute, _, value = tag.partition(BETWEEN)
    return f"{value} ({attribute})" if value else f"#{tag.removeprefix(POSITION)}"


def broken_text(split: Split, broken: BrokenRule) -> str:
    text = f"The rule “{rule_text(split, broken.rule)}” is broken: {broken.reason.text}."
    others = [f"“{rule_text(split, rule)}”" for rule in broken.conflicts_with]
    return f"{text} It conflicts with {listed_briefly(others)}." if others else text


def verdict(split: Split) -> str:
    """How good the gap is, claiming no more than the search proved."""
    words, top_heavy = _gap_verdict(split), split.top_heavy
    if top_heavy is None:
        return words
    ratings = [rating for person in split.draw.teams[top_heavy] if (rating := split.people[person].rating) is not None]
    span = f"its ratings run from {rating_text(min(ratings))} to {rating_text(max(ratings))}"
    return f"{split.team_names[top_heavy]} is top-heavy: {span}, and the rest are far more level. {words}"


def _gap_verdict(split: Split) -> str:
    draw = split.draw
    if split.given:
        before = "" if split.drawn_gap is None else f" The draw had a gap of {amount(split.drawn_gap)}."
        return GIVEN_VERDICTS[split.given] + before
    if not split.balanced:
        return "Drawn at random."
    # Substitutes are chosen by lot, and other ones might have left a smaller gap.
    scope = (" for those who play" if draw.substitutes else "") + (" with these rules" if split.all_rules else "")
    if draw.optimal:
        return f"This is the best possible{scope}." if split.top_heavy is None else f"No gap can be smaller{scope}."
    if draw.best_gap is not None and draw.best_gap < draw.gap and draw.reroll not in REROLL_NOTES:
        smallest = f"the smallest gap{scope if draw.best_gap == draw.lower_bound else ' found'}"
        cost = amount(draw.gap - draw.best_gap)
        return f"Chosen for fresh team-mates, which cost {cost}: {smallest} is {amount(draw.best_gap)}."
    return f"This is at most {amount(draw.gap - draw.lower_bound)} from the best that can be{scope}."


def _kept(split: Split) -> list[str]:
    """What the options asked of attributes and positions, as far as these teams keep it."""
    broken = {each.rule for each in split.draw.broken_rules}
    kept: dict[str, bool] = {}
    for rule in split.implied_rules:
        assert isinstance(rule, Spread | NotAlone)
        attribute = rule.tag.partition(BETWEEN)[0]
        if isinstance(rule, NotAlone):
            words = f"By {attribute}, nobody is the only one of their kind."
        elif rule.tag.startswith(POSITION):
            words = "Positions are spread evenly."
        else:
            words = f"The teams are mixed by {attribute}."
        kept[words] = kept.get(words, True) and rule not in broken
    return [words for words, holds in kept.items() if holds]


def _costs(split: Split) -> list[str]:
    """Nothing is said to be free when a team is top-heavy, since the gap does not show that cost."""
    draw, notes, is_even = split.draw, [], split.top_heavy is None
    if draw.gap_without_rules is not None:
        rules, cost = ("rule", "costs") if len(split.all_rules) == 1 else ("rules", "cost")
        if draw.gap_without_rules < (draw.gap if draw.best_gap is None else draw.best_gap):
            notes.append(f"The gap would be {amount(draw.gap_without_rules)} without the {rules}.")
        elif is_even and split.rules:
            notes.append(f"The {rules} {cost} nothing in balance.")
    if is_even and draw.best_gap == draw.gap:
        notes.append("Looking for fresh team-mates cost nothing in balance.")
    return notes


def rating_notes(split: Split) -> list[str]:
    """Whatever more there is to say that depends on the ratings or tags."""
    draw, notes = split.draw, []
    if draw.reroll in REROLL_NOTES and not draw.repeated:
        notes.append(REROLL_NOTES[draw.reroll])
    notes += _kept(split) + _costs(split)
    if split.is_rated and split.options.measure == "total" and (worth := split.options.head_worth):
        change = f"{amount(abs(worth))} {'more' if worth > 0 else 'less'}"
        notes.append(f"In the totals everyone counts for {change} than their rating, to weigh the extra player.")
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
