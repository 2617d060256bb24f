"""The JSON of line-ups, draws and plans in an export: held to its struct and to its seats, and given new ids.

Each check writes the JSON again from the struct, so that nothing unchecked is stored.
"""

from collections.abc import Iterable, Mapping, Sequence
from string import Formatter

from django.core.exceptions import ValidationError
from msgspec import json, structs

from rosters.models.leagues import League, Queue
from squads.draws import stored as draws
from squads.draws.options import MAX_RULE_PEOPLE, MAX_SEED, NAMES
from squads.engine.lineups.facts import ROLES
from squads.engine.lineups.lobby import PLAYERS
from squads.lifecycle.moving.rows import MAX_FLOAT, MAX_INTEGER, Contents, Row
from squads.lineups import stored as lineups
from squads.lineups.oracle.evidence import OF_A_PAIR
from squads.lineups.oracle.findings import CITATION_MARK, SEAT_JOINER, Citation, Finding
from squads.models import Result, TeamSheet
from squads.rounds.stored import StoredPlan

LINEUP_PLACES = [(team, role) for team in (0, 1) for role in ROLES]
# Far more than the site writes. They bound what one page can be made to show.
MAX_ITEMS, MAX_CONFLICTS = 1000, 10_000
UNFIT = "its record does not fit its seats"

encode = json.Encoder().encode
decode_report = json.Decoder(list[Finding]).decode


def require(holds: object, fault: str = UNFIT) -> None:
    if not holds:
        raise ValidationError(fault)


def _below(count: int, *groups: Sequence[int]) -> bool:
    """Each group names places in a list of `count`, and none twice."""
    return all(
        not group or (min(group) >= 0 and max(group) < count and len(set(group)) == len(group)) for group in groups
    )


def _check_sizes(numbers: Iterable[float | None], *lists: Sequence[object]) -> None:
    require(all(abs(number) <= MAX_FLOAT for number in numbers if number), "a number is out of range")
    require(all(len(each) <= MAX_ITEMS for each in lists), "a list is too long")


def check_lineup(revision: Row, seats: Sequence[Row], contents: Contents) -> None:
    inputs = json.decode(revision.inputs, type=lineups.Inputs)
    outcome = json.decode(revision.outcome, type=lineups.Outcome)
    report, count = decode_report(revision.report), len(seats)
    require([(seat.team, seat.role) for seat in seats if seat.team is not None] == LINEUP_PLACES)
    require(all(seat.team is not None and seat.score is not None for seat in seats[:PLAYERS]))
    require(tuple(revision.team_names) == lineups.TEAM_NAMES and revision.odds is not None)
    require(inputs.model in League.Scoring and outcome.second_opinion.model in League.Scoring, "its model is unknown")
    require(len(outcome.seat_kinds) == PLAYERS and (len(inputs.facts) == count or not revision.lobby))
    require(_below(count, list(inputs.locks), *inputs.together, *inputs.apart) and {*inputs.locks.values()} <= {*ROLES})
    require(_below(count, *(each.seats for each in outcome.compromises), *(each.seats for each in outcome.changes)))
    for each in outcome.alternatives:
        require(len(each.seats) == PLAYERS and _below(count, each.seats) and 0 <= each.odds <= 1)
    second = outcome.second_opinion
    numbers = [*outcome.totals, *outcome.spreads, outcome.objective, outcome.valid_count, *second.totals]
    numbers += [second.objective, *(number for part in outcome.parts for number in (part.value, part.weight))]
    numbers += [number for each in outcome.alternatives for number in (each.objective, each.gap)]
    _check_sizes(numbers, outcome.parts, outcome.compromises, outcome.alternatives, outcome.changes, report)
    if outcome.changes or outcome.earlier_sheet is not None:
        is_here = outcome.earlier_sheet in contents.by_id[TeamSheet] and 0 < outcome.earlier_revision <= MAX_INTEGER
        require(is_here, "its earlier line-up is not in the export")
    for finding in report:
        _check_finding(finding)
        for citation in finding.citations:
            _check_citation(citation, contents.by_id[Result])
    revision.inputs, revision.outcome, revision.report = encode(inputs), encode(outcome), encode(report)


def _check_finding(finding: Finding) -> None:
    require(_below(PLAYERS, finding.seats) and len(finding.citations) <= MAX_ITEMS)
    try:
        for blank in filter(None, (field for _, field, _, _ in Formatter().parse(finding.text))):
            if blank.startswith(CITATION_MARK):
                require(0 <= int(blank.removeprefix(CITATION_MARK)) < len(finding.citations))
            else:
                require(all(0 <= int(seat) < PLAYERS for seat in blank.split(SEAT_JOINER)))
    except ValueError as error:
        raise ValidationError("its report cannot be read") from error


def _check_citation(citation: Citation, results: Mapping[int, Row]) -> None:
    require(len(citation.seats) > (citation.stat in OF_A_PAIR) and _below(PLAYERS, citation.seats))
    require(
        citation.role in (None, *ROLES) and 0 <= citation.sample <= MAX_INTEGER and abs(citation.value) <= MAX_FLOAT
    )
    require(abs(citation.champion or 0) <= MAX_INTEGER)
    if snapshot := citation.snapshot:
        require(len(snapshot.queues) <= len(Queue) and all(queue in Queue for queue in snapshot.queues))
    if cited := citation.results:
        require(len(cited) <= MAX_ITEMS and all(pk in results for pk in cited), "it cites a game outside the export")


def renumber_lineup(revision: Row, sheet_ids: Mapping[int, int], result_ids: Mapping[int, int]) -> None:
    outcome, report = json.decode(revision.outcome, type=lineups.Outcome), decode_report(revision.report)
    if outcome.earlier_sheet is not None:
        outcome.earlier_sheet = sheet_ids[outcome.earlier_sheet]

    def renumbered(citation: Citation) -> Citation:
        if citation.snapshot:
            citation = structs.replace(citation, snapshot=structs.replace(citation.snapshot, mark=None))
        if citation.results:
            won, lost, tied = (
                tuple(result_ids[pk] for pk in ids) for ids in (citation.won, citation.lost, citation.tied)
            )
            citation = structs.replace(citation, won=won, lost=lost, tied=tied)
        return citation

    for finding in report:
        finding.citations = list(map(renumbered, finding.citations))
    revision.outcome, revision.report = encode(outcome), encode(report)


def check_draw(revision: Row, seats: Sequence[Row]) -> None:
    inputs = json.decode(revision.inputs, type=draws.Inputs)
    outcome = json.decode(revision.outcome, type=draws.Outcome)
    teams: list[list[int]] = [[] for _ in revision.team_names]
    for seat in seats:
        if seat.team is not None:
            require(seat.team < len(teams))
            teams[seat.team].append(seat.number)
    _check_split([seat.score for seat in seats], teams, inputs, outcome)
    require(revision.odds is None or len(teams) == 2)
    revision.inputs, revision.outcome, revision.report, revision.lobby = encode(inputs), encode(outcome), b"[]", ""


def check_plan(plan: Row, seats: int) -> None:
    content = json.decode(plan.content, type=StoredPlan)
    outcome = content.outcome
    require(0 <= outcome.played < len(content.rounds) == plan.rounds, "a round is missing")
    _check_sizes([outcome.repeats, outcome.repeated_pairs], content.rounds, outcome.notes)
    for one in content.rounds:
        require(_below(seats, one.seats) and len(one.seats) == len(one.ratings))
        require(len(one.teams) == len(one.team_names))
        _check_split(one.ratings, one.teams, one.inputs, one.outcome)
    plan.content = encode(content)


def _check_split(
    ratings: Sequence[float | None], teams: Sequence[Sequence[int]], inputs: draws.Inputs, outcome: draws.Outcome
) -> None:
    count, options, rules = len(ratings), inputs.options, [*inputs.rules, *inputs.implied_rules]
    numbers = [*ratings, *outcome.values, outcome.gap, outcome.lower_bound, outcome.gap_without_rules]
    numbers += [outcome.drawn_gap, outcome.best_gap, outcome.number, options.head_worth, options.teams, options.size]
    _check_sizes(numbers, rules, outcome.broken_rules, outcome.notes, options.mix, options.not_alone)
    require(options.names in NAMES and 0 <= options.seed <= MAX_SEED, "its options are unknown")
    require(teams and all(teams) and len(outcome.values) == len(teams) and all((each or 0) >= 0 for each in ratings))
    require(_below(count, [person for team in teams for person in team], inputs.reserves, outcome.captains))
    require(0 < inputs.drawn <= count and outcome.number > 0)
    require(all(rule.kind in ("spread", "not_alone") for rule in inputs.implied_rules))
    for rule in rules:
        require(len(rule.people) <= MAX_RULE_PEOPLE and _below(count, rule.people))
        require(rule.kind != "pin" or (rule.people and rule.team in range(len(teams))))
    require(sum(len(broken.conflicts_with) for broken in outcome.broken_rules) <= MAX_CONFLICTS, "a list is too long")
    for broken in outcome.broken_rules:
        require(_below(len(rules), [broken.rule], broken.conflicts_with))
        _check_sizes([broken.people, broken.limit])
    if (heavy := outcome.top_heavy) is not None:
        require(heavy in range(len(teams)) and any(ratings[person] is not None for person in teams[heavy]))
