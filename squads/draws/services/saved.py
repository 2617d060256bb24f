"""A league's saved draws. Every service publishes one revision, whose sheet is `revision.sheet`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction

from rosters.models import Membership, Player, Roster
from squads.draws import stored
from squads.draws.entry import Entry, permitted
from squads.draws.options import Options, splits_remembered
from squads.draws.refusals import refusing
from squads.draws.revisions import split_of
from squads.draws.splits import Given, Grouping, Move, Split, renamed
from squads.models import Revision, Seat, TeamSheet
from squads.results.strengths import draw_odds
from squads.sheets.services import open_for_change, publish

REASONS = {"by_hand": Revision.Reason.BY_HAND, "repair": Revision.Reason.REPAIRED, "rematch": Revision.Reason.MADE}


class Drawn(NamedTuple):
    revision: Revision
    solve_seconds: float


@transaction.atomic
@refusing()
def make_draw(
    member: Membership,
    players: Sequence[Player],
    options: Options,
    *,
    roster: Roster | None = None,
    bench: Sequence[Player] = (),
    avoid: Sequence[Grouping] = (),
) -> Drawn:
    """Draw under the league's and the roster's rules.

    The `bench` is listed but takes no part. `avoid` holds earlier splits, oldest first, as teams of player ids.
    """
    entry = Entry(member, players, bench, roster)
    sheet = TeamSheet(league=member.league, kind=TeamSheet.Kind.DRAW, roster=roster)
    split = entry.draw(options, avoid)
    return Drawn(_publish(entry, sheet, split, Revision.Reason.MADE), split.solve_seconds)


@transaction.atomic
@refusing()
def redraw(
    member: Membership,
    sheet: TeamSheet,
    players: Sequence[Player],
    *,
    options: Options | None = None,
    bench: Sequence[Player] = (),
    avoid: Sequence[Grouping] = (),
) -> Drawn:
    """Draw a sheet again, steering clear of its own earlier splits too. It keeps its options unless given new ones."""
    earlier = split_of(_latest(member, sheet))
    entry = Entry(member, players, bench, sheet.roster)
    split = entry.draw(options or permitted(member, earlier.options), [*avoid, *_shown(sheet, len(players))])
    return Drawn(_publish(entry, sheet, split.follows(earlier), Revision.Reason.REDRAWN), split.solve_seconds)


@transaction.atomic
def reroll(member: Membership, sheet: TeamSheet) -> Drawn:
    """The same people again, with today's ratings and rules."""
    latest = _latest(member, sheet)
    drawn = latest.inputs["drawn"]
    players, bench = _remaining(latest.seating[:drawn]), _remaining(latest.seating[drawn:])
    return redraw(member, sheet, players, bench=bench)


@transaction.atomic
@refusing()
def publish_teams(
    member: Membership,
    teams: Sequence[Sequence[Player]],
    *,
    sheet: TeamSheet | None = None,
    bench: Sequence[Player] = (),
    given: Given = "by_hand",
) -> Revision:
    """Publish exactly these teams, as the next revision of `sheet` or else on a new sheet."""
    players = [player for team in teams for player in team]
    ids = [[player.pk for player in team] for team in teams]
    if sheet is None:
        sheet = TeamSheet(league=member.league, kind=TeamSheet.Kind.DRAW)
        entry = Entry(member, players, bench)
        split = entry.measure(Options(teams=len(teams)), ids)
    else:
        entry = Entry(member, players, bench, sheet.roster)
        split = _changed_by_hand(entry, _latest(member, sheet), ids)
    return _publish(entry, sheet, replace(split, given=given), REASONS[given])


@transaction.atomic
def publish_redrawn(entry: Entry, sheet: TeamSheet, split: Split) -> Revision:
    """Publish a split that has been drawn from the entry already, as the sheet's next draw."""
    return _publish(entry, sheet, split.follows(split_of(_latest(entry.member, sheet))), Revision.Reason.REDRAWN)


@transaction.atomic
@refusing()
def move_player(member: Membership, sheet: TeamSheet, move: Move) -> Revision:
    """Move or swap people, who are given by player id."""
    latest = _latest(member, sheet)
    teams = [[player.pk for player in _remaining(team)] for team in latest.teams]
    teams = move.applied(teams, [player.pk for player in _remaining(latest.bench)])
    playing = {pk for team in teams for pk in team}
    bench = [player for player in _remaining(latest.seating[latest.inputs["drawn"] :]) if player.pk not in playing]
    players = list(set(_remaining(latest.seating)).difference(bench))
    entry = Entry(member, players, bench, sheet.roster)
    return _publish(entry, sheet, _changed_by_hand(entry, latest, teams), Revision.Reason.BY_HAND)


@transaction.atomic
@refusing("team_names")
def rename_teams(member: Membership, sheet: TeamSheet, names: Sequence[str]) -> Revision:
    latest = _latest(member, sheet)
    team_names = list(renamed(split_of(latest), names).team_names)
    if team_names == latest.team_names:
        return latest
    seats = [Seat(player=seat.player, team=seat.team, score=seat.score) for seat in latest.seating]
    unchanged = {"odds": latest.odds, "inputs": latest.inputs, "outcome": latest.outcome}
    return publish(member, sheet, seats, reason=Revision.Reason.RENAMED, team_names=team_names, **unchanged)


def _latest(member: Membership, sheet: TeamSheet) -> Revision:
    """Read under the lock, so that of two changes at once the second builds on the first."""
    if sheet.kind != TeamSheet.Kind.DRAW:
        raise ValidationError("These teams have roles, so they cannot be changed as a draw.")
    return open_for_change(member, sheet, seen=None)


def _remaining(seats: Sequence[Seat]) -> list[Player]:
    return [seat.player for seat in seats if not seat.player.is_erased]


def _shown(sheet: TeamSheet, people: int) -> list[Grouping]:
    """The sheet's latest splits, oldest first, as teams of player ids."""
    recent = sheet.revisions.exclude(reason=Revision.Reason.RENAMED).order_by("-number")
    seats = Seat.objects.filter(revision__in=recent[: splits_remembered(people or 1)], team__isnull=False)
    splits: defaultdict[int, defaultdict[int | None, list[int]]] = defaultdict(lambda: defaultdict(list))
    for revision, team, player in seats.order_by("revision_id", "team").values_list("revision_id", "team", "player_id"):
        splits[revision][team].append(player)
    return [list(teams.values()) for teams in splits.values()]


def _changed_by_hand(entry: Entry, latest: Revision, teams: Grouping) -> Split:
    earlier = split_of(latest)
    options = earlier.options
    if len(teams) != len(earlier.team_names):
        options = replace(options, teams=len(teams), size=None)
    captains = [latest.seating[seat].player_id for seat in earlier.captains]
    return entry.measure(options, teams, captains).follows(earlier)


def _publish(entry: Entry, sheet: TeamSheet, split: Split, reason: Revision.Reason) -> Revision:
    teams = split.draw.teams
    team_of = {person: index for index, team in enumerate(teams) for person in team}
    seats = [
        Seat(player=player, team=team_of.get(place), score=entry.ratings.get(player.pk))
        for place, player in enumerate([*entry.players, *entry.bench])
    ]
    sides = [[entry.players[person].pk for person in team] for team in teams]
    return publish(
        entry.member,
        sheet,
        seats,
        reason=reason,
        team_names=list(split.team_names),
        odds=draw_odds(entry.member.league, sides[0], sides[1]) if len(sides) == 2 else None,
        # The first `drawn` seats took part in the draw, and the rest were benched beforehand.
        inputs=stored.inputs_of(split) | {"drawn": len(entry.players)},
        outcome=stored.outcome_of(split) | {"notes": entry.notes},
    )
