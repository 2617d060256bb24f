import pytest

from riot_sync.accounts import link_accounts
from riot_sync.riot_ids import RiotId
from rosters.models import Player, Role
from squads.models import Seat, TeamSheet
from squads.scoreboards.services.adding import add_games, read_games
from squads.sheets.services import publish
from tests.squads.scoreboards.files import TEN, named


@pytest.fixture
def ten(league):
    """Each has the Riot ID Name#EUW."""
    players = Player.objects.bulk_create(Player(league=league, name=name) for name in TEN)
    link_accounts(league, [(player, RiotId(player.name, "EUW")) for player in players])
    return {player.name: player for player in players}


def line_up(member, names=TEN):
    players = {player.name: player for player in member.league.players.all()}
    seats = [Seat(player=players[name], team=at // 5, role=Role.values[at % 5]) for at, name in enumerate(names)]
    sheet = TeamSheet(league=member.league, kind="lineup")
    return publish(member, sheet, seats, reason="made", team_names=["Blue", "Red"], odds=0.6, inputs={}, outcome={})


def drop(member, *contents, **options):
    """The scoreboard of the first."""
    return add_games(member, read_games(named(*contents)), **options)[0].scoreboard


def teams_of(result):
    return [{seat.player.name for seat in result.appearances.filter(side=side)} for side in (0, 1)]


def swapped(first, second, names=TEN):
    return [{first: second, second: first}.get(name, name) for name in names]


def halves(names):
    return [set(names[:5]), set(names[5:])]
