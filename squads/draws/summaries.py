"""A split as people and programs get it: the JSON of REST and the command, which pages, text and CSV show too.

Ratings, and all that follows from them, are put in here or nowhere. Needs no Django settings.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rosters.common.wording import amount, rating_text
from rosters.files import write_csv
from squads.draws import wording
from squads.draws.splits import Split
from squads.draws.stored import rule_record
from squads.engine.draws import BrokenRule, Rule

Summary = dict[str, Any]

SUBSTITUTES = "Substitutes"
TOTAL_DECIMALS = 9


def summarise(split: Split, *, ratings: bool = True, ids: Sequence[int] | None = None) -> Summary:
    """`ids` gives each person an `id`. Names are in alphabetical order, so that their order tells nothing."""
    captains = set(split.captains)

    def describe(index: int) -> Summary:
        person = split.people[index]
        entry: Summary = {"name": person.name, "captain": index in captains}
        if ids:
            entry["id"] = ids[index]
        if ratings:
            entry["rating"] = person.rating
            if person.tags:
                entry["tags"] = sorted(person.tags)
        return entry

    def players(team: Iterable[int]) -> list[Summary]:
        return sorted(map(describe, team), key=lambda entry: entry["name"].casefold())

    draw = split.draw
    summary = {
        "teams": [
            {"name": name, **(_figures(split, value, len(team)) if ratings else {}), "players": players(team)}
            for name, team, value in zip(split.team_names, draw.teams, draw.values, strict=True)
        ],
        "substitutes": players(draw.substitutes),
        "seed": split.options.seed,
        "draw_number": split.number,
        "by_hand": split.given == "by_hand",
        "notes": wording.plain_notes(split),
    }
    return summary | _balance(split) if ratings else summary


def as_text(summary: Summary, *, ratings: bool) -> str:
    def line(player: Summary) -> str:
        rating = f", {rating_text(player['rating'])}" if ratings and player.get("rating") is not None else ""
        return f"- {player['name']}{' (captain)' if player['captain'] else ''}{rating}"

    def heading(team: Summary) -> str:
        measure = summary.get("measure")
        figure = team.get(measure) if ratings and measure else None
        return str(team["name"]) if figure is None else f"{team['name']} ({measure} {amount(figure)})"

    return "\n\n".join("\n".join([heading(team), *map(line, team["players"])]) for team in _groups(summary))


def as_csv(summary: Summary, *, ratings: bool) -> str:
    """A list that can be imported again. Tags can be as private as ratings, and go with them."""

    def row(team: Summary, player: Summary) -> list[object]:
        cells = [player["name"], team["name"], "yes" if player["captain"] else ""]
        return [*cells, player["rating"], ", ".join(player.get("tags", ()))] if ratings else cells

    header = ["Name", "Team", "Captain", *(("Rating", "Tags") if ratings else ())]
    return write_csv([header, *(row(team, player) for team in _groups(summary) for player in team["players"])])


def _groups(summary: Summary) -> Iterator[Summary]:
    yield from summary["teams"]
    if summary["substitutes"]:
        yield {"name": SUBSTITUTES, "players": summary["substitutes"]}


def _figures(split: Split, value: float, size: int) -> Summary:
    if not split.is_rated:
        return {"average": None, "total": None}
    if split.options.measure == "total":
        return {"average": value / size, "total": value}
    return {"average": value, "total": round(value * size, TOTAL_DECIMALS)}


def _balance(split: Split) -> Summary:
    draw = split.draw
    return {
        "mode": split.options.mode,
        "measure": split.options.measure,
        "lowest": min(draw.values) if split.is_rated else None,
        "highest": max(draw.values) if split.is_rated else None,
        "gap": draw.gap,
        "lower_bound": draw.lower_bound,
        "optimal": draw.optimal,
        "verdict": wording.verdict(split),
        "gap_without_rules": draw.gap_without_rules,
        "broken_rules": [_broken(split, broken) for broken in draw.broken_rules],
        "reroll": draw.reroll,
        "notes": wording.plain_notes(split) + wording.rating_notes(split),
    }


def _broken(split: Split, broken: BrokenRule) -> Summary:
    def named(rule: Rule) -> Summary:
        record = rule_record(rule)
        return record | {"people": [split.people[person].name for person in record["people"]]}

    return named(broken.rule) | {
        "cause": broken.reason.cause,
        "conflicts_with": [named(rule) for rule in broken.conflicts_with],
        "text": wording.broken_text(split, broken),
    }
