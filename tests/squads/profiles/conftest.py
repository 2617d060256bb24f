import pytest

from riot_sync import demo
from rosters.models import Player


@pytest.fixture
def cast(league):
    """The demo's players, those with most games first."""
    demo.populate(league)
    players = Player.objects.filter(league=league).select_related("profile", "league")
    return sorted(players, key=lambda player: -player.profile.stats.games)


@pytest.fixture
def organiser(club):
    return club.memberships.get(level="admin")
