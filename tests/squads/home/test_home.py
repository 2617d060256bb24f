from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from riot_sync.stats import Changes
from rosters.leagues.services.claims import approve_claim, claim_player
from rosters.players.services.players import add_player
from squads.home.news import rank_news
from squads.nights.services.nights import start_night
from squads.results.services.recording import record_game
from squads.signup.services.newcomers import ask_to_be_added
from squads.signup.services.plans import plan_night
from tests.conftest import api_of, browser_of, join
from tests.queries import count_queries

HOME = "/leagues/rift/"


@pytest.fixture
def players(league, member):
    return [add_player(league, "Max", user=member.user), *(add_player(league, name) for name in ("Ann", "Bo", "Cy"))]


def test_the_front_page_is_the_league_last_opened_and_else_the_quick_draw(client, club, member, site_admin):
    browser = browser_of(member)
    for path in (HOME, "/leagues/club/", HOME):
        browser.get(path)
        assert browser.get("/").url == path
    member.delete()
    assert browser.get("/").url == "/leagues/club/"
    for page in (client.get("/"), browser_of(site_admin).get("/"), browser.get("/draw/")):
        assert "Fair teams in seconds" in page.text


def test_an_old_link_to_the_table_leads_to_it(member):
    assert browser_of(member).get(f"{HOME}?sort=-rank&page=2").url == f"{HOME}players/all/?sort=-rank&page=2"


def test_the_live_night_comes_before_the_next(admin, member, players):
    browser = browser_of(member)
    assert "No night is planned" in browser.get(HOME).text
    planned = plan_night(admin, timezone.now() + timedelta(days=1))
    assert planned.get_absolute_url() in browser.get(HOME).text
    live = start_night(admin, players)
    page = browser.get(HOME).text
    assert (live.get_absolute_url() in page, planned.get_absolute_url() in page) == (True, False)


def test_my_last_games_and_place_are_told_from_my_side(member, players):
    me, ann, bo, cy = players
    record_game(member, [[me, ann], [bo, cy]], 1, played_at=timezone.now() - timedelta(days=7))
    won = [record_game(member, [[ann, cy], [bo, me]], 1, scores=(1, 3)) for _ in range(2)]
    page = browser_of(member).get(HOME)
    you = page.context["you"]
    assert [(game.verdict, game.team_mates) for game in you.games] == [
        ("win", ["Bo"]),
        ("win", ["Bo"]),
        ("loss", ["Ann"]),
    ]
    assert (you.games[0].id, you.standing.place, you.standing.movement) == (won[1].pk, 2, 1)
    assert "Won 3–1" in page.text


def test_only_admins_see_what_waits(league, admin, member, players):
    claim_player(join(league, "asker", "member"), players[1])
    ask_to_be_added(plan_night(admin, timezone.now() + timedelta(days=1)).plan, "Zed")
    for viewer in (admin, member):
        page = browser_of(viewer).get(HOME).text
        assert ("1 member asks for their player" in page, "Zed" in page) == (viewer.is_admin,) * 2


@pytest.mark.parametrize("how", ["page", "rest", "given to a rival"])
def test_a_refused_member_is_told_until_they_ask_again(league, admin, member, how):
    dana, browser = add_player(league, "Dana"), browser_of(member)
    path = f"{HOME}claims/{claim_player(member, dana).pk}/"
    assert "not approved" not in browser.get(HOME).text
    if how == "page":
        browser_of(admin).post(path)
    elif how == "rest":
        api_of(admin).delete(f"/api/v1{path}")
    else:
        approve_claim(claim_player(join(league, "rival", "member"), dana))
    assert "not approved" in browser.get(HOME).text
    claim_player(member, name="Maxi")
    assert "not approved" not in browser.get(HOME).text


def test_the_home_takes_few_queries_however_large_the_league(league, member, players):
    browser = browser_of(member)
    record_game(member, [players[:2], players[2:]], 0)
    before = count_queries(browser, HOME)
    for number in range(5):
        record_game(member, [players[:2], [add_player(league, f"New {number}")]], 0)
    assert count_queries(browser, HOME) <= before
    with CaptureQueriesContext(connection) as queries:
        browser.get(HOME)
    assert len(queries) <= 8


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        (1210, 1250, "+40 LP"),
        (1210, 1190, "down to Silver I"),
        (2900, 2850, "−50 LP"),
        (None, 0, "placed in Iron IV"),
        (1210, None, "now unranked"),
    ],
)
def test_a_change_of_rank_in_words(before, after, words):
    assert rank_news(Changes(0, 0, before, after)).words == words
