"""Leagues with players, sheets and games."""

from datetime import UTC, datetime, timedelta

from rosters.players.services.players import add_player
from squads.models import Revision, Seat, TeamSheet
from squads.results import strengths
from squads.results.records import league_records
from squads.results.services import recording
from squads.results.standings import standings
from squads.sheets.services import publish

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay"]
START = datetime(2025, 3, 4, 20, tzinfo=UTC)


def seat_in(league, someone):
    """That person's membership of this league."""
    return league.memberships.get(user=someone.user)


def add_players(league):
    return [add_player(league, name, entered_rank=800 + 200 * place) for place, name in enumerate(NAMES)]


def play(member, team_a, team_b, winner=0, hour=0, **more):
    return recording.record_game(member, [team_a, team_b], winner, played_at=START + timedelta(hours=hour), **more)


def publish_teams(member, teams, kind="lineup", sheet=None, odds=0.6):
    names = ["Blue", "Red"] if kind == "lineup" else [f"Team {number + 1}" for number in range(len(teams))]
    return publish(
        member,
        sheet or TeamSheet(league=member.league, kind=kind),
        [Seat(player=player, team=index) for index, team in enumerate(teams) for player in team],
        reason=Revision.Reason.MADE,
        team_names=names,
        odds=odds,
        inputs={},
        outcome={},
    )


def counts(summary):
    """The parts of an import's summary that are not zero or empty."""
    parts = ("added", "already_here", "corrected", "differing", "new_players")
    return {part: getattr(summary, part) for part in parts if getattr(summary, part)}


def everything(member):
    """All that is derived from a league's results, by name so that leagues can be compared."""
    league = member.league
    league.refresh_from_db()
    players = list(league.players.all())
    records = league_records(league)
    return {
        "table": [(row.place, row.name, str(row.record), row.record.streak) for row in standings(member, None)],
        "strengths": [strengths.strength_over_time(league, player.pk) for player in players],
        "ratings": [strengths.draw_ratings(league).get(player.pk) for player in players],
        "pairs": [str(records.together(one.pk, other.pk)) for one in players for other in players],
        "odds": list(strengths.pregame_odds(league).values()),
    }
