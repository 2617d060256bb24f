"""The page starts as it was left, because mostly the same people come to play in the same way."""

from collections.abc import Collection
from dataclasses import replace

from django.http import HttpRequest

from rosters.common.caching import league_players
from rosters.models import League, Membership, Roster
from rosters.players.queries import chosen_roster
from squads.draws.entrants import permitted
from squads.draws.options import Options
from squads.draws.queries import draws_of, last_revision
from squads.draws.revisions import inputs_of
from squads.models import Night, Seat
from squads.results.strengths import sees_strengths


def rosters_on_show(request: HttpRequest, member: Membership) -> tuple[list[Roster], Roster | None]:
    """The league's rosters, and the one that the address names or else the last one drawn from."""
    rosters, roster = chosen_roster(request, member)
    if rosters and "roster" not in request.GET:
        last = draws_of(member.league).first()
        roster = last.roster if last else rosters[0]
    return rosters, roster


def last_here(league: League, roster: Roster | None, night: Night | None) -> Collection[int]:
    """Those at the last night or the last single game, whichever came later."""
    game = league.sheets.filter(roster=roster, rounds=None).first()
    if night and not roster and not (game and night.started_at and game.created_at > night.started_at):
        return set(night.attendances.order_by().values_list("player_id", flat=True))
    if game:
        return set(Seat.objects.filter(revision__sheet=game).values_list("player_id", flat=True))
    # A club's list is mostly those who come, and a League of Legends league far more than a game's ten.
    return [] if league.is_lol else [player.pk for player in league_players(league)]


def last_night(member: Membership) -> Night | None:
    """With a format that this member may choose."""
    night = member.league.nights.started().first()
    if night and night.lobbies == Night.Lobbies.GROUPED and not sees_strengths(member):
        night.lobbies = Night.Lobbies.MIXED
    return night


def last_options(member: Membership, roster: Roster | None) -> Options:
    last = last_revision(member.league, roster)
    if last is None:
        return Options(teams=2)
    options = permitted(member, inputs_of(last).options)
    # A night balances by totals for a reason of its own.
    return replace(options, measure="average") if last.sheet.rounds.exists() else options
