"""What leaves the league's login."""

import pytest
from django.test import Client

from rosters.leagues.services.members import link_player
from squads.discord.wording import messages_of
from squads.honours.night import consenting
from squads.models import Post, Webhook
from squads.nights.services import games, nights
from squads.results.services import recording
from tests.conftest import api_of, browser_of
from tests.squads.honours.scenes import add_scoreboard, ordinary
from tests.squads.results.scenes import play

CONSENT, LINK = "/api/v1/leagues/rift/consent/", "/api/v1/leagues/club/standings/link/"


@pytest.fixture
def night(member, ten):
    """Ana has 31 kills, and Ben 42 assists."""
    night = nights.start_night(member, ten)
    [revision] = games.next_game(member, night).revisions
    result = recording.record_on_sheet(member, revision, 0)
    seats = {seat.player.name: f"seat{number}" for number, seat in enumerate(result.seats)}
    add_scoreboard(result, ordinary(**{seats["Ana"]: {"kills": 31}, seats["Ben"]: {"assists": 42}}))
    nights.finish(member, night)
    return night


def outside(member, night):
    """The picture's text and Discord's."""
    page = browser_of(member).get(night.get_absolute_url()).text
    night = type(night).objects.get(pk=night.pk)
    [post] = messages_of(Post(webhook=Webhook(league=night.league), kind=Post.Kind.RECAP, night=night))
    return page.split("<div hidden>")[1].split("<section")[0], post


def test_figures_reach_discord_and_the_picture_only_while_their_player_agrees(member, night):
    assert "Most assists</dt><dd>Ben" in browser_of(member).get(night.get_absolute_url()).text
    assert not any("Most" in text or "numbers" in text for text in outside(member, night))

    browser_of(member).post("/leagues/rift/consent/", {"shares": "yes"})
    assert all("Most kills" in text and "(31)" in text and "assists" not in text for text in outside(member, night))

    assert api_of(member).put(CONSENT, {"shares_figures": False}, format="json").json() == {"shares_figures": False}
    assert not any("Most" in text for text in outside(member, night))


def test_an_admin_cannot_agree_for_a_player_by_borrowing_them(member, admin, owner, ten):
    assert "Share my figures" not in browser_of(admin).get(ten[0].get_absolute_url()).text
    assert "which player you are" in api_of(owner).put(CONSENT, {"shares_figures": True}, format="json").text
    link_player(member, None)
    link_player(admin, member.league.players.get(name="Ana"))
    api_of(admin).put(CONSENT, {"shares_figures": True}, format="json")
    link_player(admin, None)
    assert consenting(member.league) == set()
    link_player(member, member.league.players.get(name="Ana"))
    assert consenting(member.league) == set()


def test_a_published_table_has_wins_and_losses_only_until_its_link_is_ended(club_member, admin, club_ten):
    play(club_member, club_ten[:1], club_ten[1:2])
    api = api_of(admin)
    assert api.get(LINK).json() == {"url": None}
    first = api.post(LINK).json()["url"]
    page = Client().get(first).text
    assert '<th scope="row">Ana</th><td class="number">1</td><td class="number">0</td>' in page
    assert not any(text in page for text in ("Strength", "/leagues/club", "Cy"))

    assert "another link" in browser_of(admin).post("/leagues/club/standings/publish/", follow=True).text
    second = api.post(LINK).json()["url"]
    assert [Client().get(link).status_code for link in (first, second)] == [404, 200]
    browser_of(admin).post("/leagues/club/standings/unpublish/", {"seen": second.split("/")[-2]})
    assert Client().get(second).status_code == 404
