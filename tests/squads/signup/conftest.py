from datetime import timedelta

import pytest
from django.utils import timezone

from rosters.models import Player
from squads.signup.services.plans import plan_night

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


@pytest.fixture
def host(club, admin):
    return club.memberships.get(user=admin.user)


@pytest.fixture
def regular(club, member, players):
    """The member who plays as Ann."""
    players[0].user = member.user
    players[0].save()
    return club.memberships.get(user=member.user)


@pytest.fixture
def players(club):
    return Player.objects.bulk_create(Player(league=club, name=name) for name in NAMES)


@pytest.fixture
def night(host):
    """Weekly, with two places."""
    starts_at = timezone.now().replace(second=0, microsecond=0) + timedelta(days=3)
    return plan_night(host, starts_at, is_weekly=True, capacity=2, allows_guests=True, place="The park")
