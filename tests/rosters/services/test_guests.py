import pytest

from rosters.services.guests import welcome_guest
from rosters.services.ratings import mean_ratings, rate_players
from tests.conftest import join


@pytest.fixture
def host(club):
    return club.memberships.get(level="member")


def test_a_members_rough_rating_gives_way_to_the_organisers(club, host):
    guest = welcome_guest(host, "Gil", rating=1)
    assert mean_ratings(club) == {guest.pk: 1}
    rate_players(club.memberships.get(level="admin"), {guest: 9})
    assert mean_ratings(club) == {guest.pk: 9}
    welcome_guest(host, "Gil", rating=2)
    assert mean_ratings(club) == {guest.pk: 9}
    welcome_guest(club.memberships.get(level="owner"), "Gil", rating=7)
    assert mean_ratings(club) == {guest.pk: 8}


def test_the_latest_rough_rating_replaces_another_members(club, host):
    guest = welcome_guest(host, "Gil", rating=1)
    welcome_guest(join(club, "mia", "member"), "Gil", rating=4)
    assert mean_ratings(club) == {guest.pk: 4}


def test_a_members_rough_rank_replaces_a_guess_but_not_an_admins_rank(member, admin):
    def rank_after(host, rank):
        return welcome_guest(host, "Gil", entered_rank=rank).entered_rank

    assert [rank_after(member, 400), rank_after(member, 800)] == [400, 800]
    assert [rank_after(admin, 2000), rank_after(member, 0), rank_after(member, None)] == [2000, 2000, 2000]
