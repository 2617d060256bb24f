import pytest

from rosters.files import Person
from rosters.players.services.guests import welcome_guest
from rosters.players.services.ratings import mean_ratings, rate_players
from tests.conftest import join
from tests.people import import_people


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
    assert [rank_after(admin, 800), rank_after(member, 0), rank_after(member, None)] == [800, 800, 800]


def test_an_imported_rank_is_an_admins(member, admin):
    welcome_guest(member, "Gil", entered_rank=400)
    import_people(admin, [Person("Gil", rank_points=400)])
    assert welcome_guest(member, "Gil", entered_rank=0).entered_rank == 400


def test_a_guess_stays_a_guess_and_a_rating_a_rating_whatever_becomes_of_their_giver(club, host):
    owner, organiser = (club.memberships.get(level=level) for level in ("owner", "admin"))
    guest = welcome_guest(host, "Gil", rating=1)
    host.delete()
    rate_players(organiser, {guest: 9})
    assert mean_ratings(club) == {guest.pk: 9}
    club.memberships.filter(pk=organiser.pk).update(level="member")
    rate_players(owner, {guest: 7})
    assert mean_ratings(club) == {guest.pk: 8}
