import pytest

from rosters.leagues.services.members import link_player
from rosters.players.services.players import add_player
from tests.squads.results.scenes import seat_in

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo"]


def ten_players(member, admin):
    """Ana is the member, and Ben the admin."""
    players = [add_player(member.league, name) for name in NAMES]
    link_player(member, players[0])
    link_player(admin, players[1])
    return list(member.league.players.all())


@pytest.fixture
def ten(member, admin):
    return ten_players(member, admin)


@pytest.fixture
def club_member(club, member):
    return seat_in(club, member)


@pytest.fixture
def club_ten(club, club_member, admin):
    return ten_players(club_member, seat_in(club, admin))
