"""A split as people and programs get it: the JSON of REST and the command, which pages, text and CSV show too.

Ratings, and all that follows from them, are put in here or nowhere. Needs no Django settings.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Required, TypedDict

from rosters.common.wording import amount, rating_text
from rosters.files import PeopleList, write_csv
from rosters.files.attributes import positions_in
from rosters.players.reading import reading_reply
from squads.draws import wording
from squads.draws.mixing import POSITION
from squads.draws.splits import Split
from squads.draws.stored import RuleKind, StoredRule
from squads.engine.draws import BrokenRule, Cause, Measure, Reroll, Rule

SUBSTITUTES = "Substitutes"
TOTAL_DECIMALS = 9


class PlayerSummary(TypedDict, total=False):
    name: Required[str]
    captain: Required[bool]
    id: int
    rating: float | None
    tags: list[str]
    positions: list[str]


class TeamSummary(TypedDict, total=False):
    name: Required[str]
    players: Required[list[PlayerSummary]]
    average: float | None
    total: float | None


class RuleSummary(TypedDict, total=False):
    kind: Required[RuleKind]
    people: Required[list[str]]
    team: int
    tag: str
    # Of a broken rule:
    cause: Cause
    conflicts_with: list["RuleSummary"]
    text: str


class Board(TypedDict, total=False):
    """Where ratings are withheld, so is every optional key. Share links store this, so keys keep their names."""

    teams: Required[list[TeamSummary]]
    substitutes: Required[list[PlayerSummary]]
    measure: Measure
    lowest: float | None
    highest: float | None
    gap: float
    broken_rules: list[RuleSummary]


class Summary(Board, total=False):
    """The teams, and how they came about."""

    seed: Required[int]
    draw_number: Required[int]
    by_hand: Required[bool]
    notes: Required[list[str]]
    mode: str
    lower_bound: float
    optimal: bool
    verdict: str
    gap_without_rules: float | None
    best_gap: float | None
    top_heavy: int | None
    reroll: Reroll | None
    odds: float | None


def summarise(split: Split, *, ratings: bool = True, ids: Sequence[int] | None = None) -> Summary:
    """`ids` gives each person an `id`. Names are sorted, so that their order tells nothing; reserves keep theirs."""
    draw, captains = split.draw, set(split.captains)

    def describe(index: int) -> PlayerSummary:
        person = split.people[index]
        player = PlayerSummary(name=person.name, captain=index in captains)
        if ids:
            player["id"] = ids[index]
        if ratings:
            player["rating"] = person.rating
            if person.tags:
                player["tags"] = sorted(person.tags)
            if positions := positions_in(person.tags):
                player["positions"] = list(positions)
        return player

    def players(team: Iterable[int]) -> list[PlayerSummary]:
        return sorted(map(describe, team), key=lambda player: player["name"].casefold())

    benched = set(draw.substitutes)
    waiting = [describe(reserve) for reserve in split.reserves if reserve in benched]
    summary = Summary(
        teams=[
            {"name": name, "players": players(team)} for name, team in zip(split.team_names, draw.teams, strict=True)
        ],
        substitutes=players(benched.difference(split.reserves)) + waiting,
        seed=split.options.seed,
        draw_number=split.number,
        by_hand=split.given == "by_hand",
        notes=wording.plain_notes(split),
    )
    if ratings:
        _add_balance(summary, split)
    return summary


def with_reading(summary: Mapping[str, Any], found: PeopleList | None) -> dict[str, Any]:
    """The reply of a call or the command: the summary, and how the list was read if it came as text."""
    read = {"notes": [*summary["notes"], *map(str, found.notes)], "read": reading_reply(found)} if found else {}
    bench = {"bench": summary["substitutes"]} if "substitutes" in summary else {}  # as a line-up calls them
    return {**summary, **bench, **read}


def groups_of(summary: Board) -> Iterator[TeamSummary]:
    """The teams, and the substitutes as one more."""
    yield from summary["teams"]
    if summary["substitutes"]:
        yield {"name": SUBSTITUTES, "players": summary["substitutes"]}


def as_text(summary: Board, *, ratings: bool) -> str:
    def line(player: PlayerSummary) -> str:
        rating = f", {rating_text(player['rating'])}" if ratings and player.get("rating") is not None else ""
        return f"- {player['name']}{' (captain)' if player['captain'] else ''}{rating}"

    def heading(team: TeamSummary) -> str:
        measure = summary.get("measure")
        figure = team.get(measure) if ratings and measure else None
        return team["name"] if figure is None else f"{team['name']} ({measure} {amount(figure)})"

    return "\n\n".join("\n".join([heading(team), *map(line, team["players"])]) for team in groups_of(summary))


def as_csv(summary: Summary, *, ratings: bool) -> str:
    """A list that can be imported again. Tags can be as private as ratings, and go with them."""

    def row(team: TeamSummary, player: PlayerSummary) -> list[object]:
        cells: list[object] = [player["name"], team["name"], "yes" if player["captain"] else ""]
        return [*cells, player["rating"], ", ".join(player.get("tags", ()))] if ratings else cells

    header = ["Name", "Team", "Captain", *(("Rating", "Tags") if ratings else ())]
    return write_csv([header, *(row(team, player) for team in groups_of(summary) for player in team["players"])])


def _add_balance(summary: Summary, split: Split) -> None:
    draw, options, is_rated = split.draw, split.options, split.is_rated
    for team, value in zip(summary["teams"], draw.values, strict=True):
        size = len(team["players"])
        if not is_rated:
            team["average"] = team["total"] = None
        elif options.measure == "total":
            team["average"], team["total"] = value / size - options.head_worth, value
        else:
            team["average"], team["total"] = value, round(value * size, TOTAL_DECIMALS)
    summary["notes"] += wording.rating_notes(split)
    summary.update(
        {
            "mode": options.mode,
            "measure": options.measure,
            "lowest": min(draw.values) if is_rated else None,
            "highest": max(draw.values) if is_rated else None,
            "gap": draw.gap,
            "lower_bound": draw.lower_bound,
            "optimal": draw.optimal,
            "verdict": wording.verdict(split),
            "gap_without_rules": draw.gap_without_rules,
            "best_gap": draw.best_gap,
            "top_heavy": split.top_heavy,
            "broken_rules": [_broken(split, broken) for broken in draw.broken_rules],
            "reroll": draw.reroll,
        }
    )


def _broken(split: Split, broken: BrokenRule) -> RuleSummary:
    summary = _named(split, broken.rule)
    summary["cause"], summary["text"] = broken.reason.cause, wording.broken_text(split, broken)
    summary["conflicts_with"] = [_named(split, rule) for rule in broken.conflicts_with]
    return summary


def _named(split: Split, rule: Rule) -> RuleSummary:
    stored = StoredRule.of(rule)
    summary = RuleSummary(kind=stored.kind, people=[split.people[person].name for person in stored.people])
    if stored.team is not None:
        summary["team"] = stored.team
    if stored.tag:
        summary["tag"] = stored.tag.removeprefix(POSITION)
    return summary
