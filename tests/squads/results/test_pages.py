from datetime import timedelta

import pytest
from django.template import RequestContext, Template
from django.utils import timezone

from rosters.models import Player
from rosters.players.services.players import update_player
from rosters.players.services.ratings import rate_players
from squads.profiles.exporting import export_players
from squads.results.services import recording
from squads.results.services.seasons import start_season
from tests.conftest import api_of, browser_of
from tests.queries import count_queries
from tests.squads.results.scenes import START, add_players, play, publish_teams, seat_in

RIFT = "/leagues/rift/"


def render_tag(rf, member, tag, **context):
    request = rf.get("/somewhere/")
    member.league.refresh_from_db()
    request.member, request.user = member, member.user
    return Template("{% load results %}{% " + tag + " %}").render(RequestContext(request, context))


def test_a_tap_records_and_returns_to_its_page(rf, league, member, players):
    sheet = publish_teams(member, [players[:3], players[3:]]).sheet
    assert "Who won?" in render_tag(rf, member, "result_box sheet", sheet=sheet)
    tap = {"revision": 1, "after": 0, "team_a": 0, "team_b": 1, "winner": 1}
    reply = browser_of(member).post(f"{RIFT}sheets/{sheet.pk}/result/", tap, headers={"Referer": "/night/"})
    assert reply.url == "/night/"
    assert 'aria-pressed="true">Red won' in render_tag(rf, member, "result_box sheet", sheet=sheet)


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ({"score_a": 1, "score_b": 3}, "Team 1 won 3–1"),
        ({"score_a": 0, "score_b": 0}, "Tie 0–0"),
        ({"score_a": 2, "score_b": 2, "winner": 0}, "Team 3 won 2–2"),
        ({"winner": "tie"}, "Tie"),
        ({"score_a": 1}, "Give both scores"),
        ({}, "Say who won"),
        ({"winner": 0, "team_b": 2}, "two different teams"),
    ],
)
def test_a_draws_box_takes_a_winner_or_a_score(member, players, fields, outcome):
    sheet = publish_teams(member, [players[:2], players[2:4], players[4:]], "draw").sheet
    tap = {"revision": 1, "after": 0, "team_a": 2, "team_b": 0, **fields}
    assert outcome in browser_of(member).post(f"{RIFT}sheets/{sheet.pk}/result/", tap, follow=True).text


def test_a_correction_keeps_the_exact_time_and_leads_nowhere_else(member, players):
    game = recording.record_game(member, [players[:1], players[1:2]], 0, played_at=START.replace(second=42))
    shown = timezone.localtime(game.played_at).strftime("%Y-%m-%dT%H:%M")
    form = {"team_a": players[0].pk, "team_b": players[1].pk, "winner": 1, "played_at": shown}
    for origin, target in [("/night/", "/night/"), ("//example.org/", game.get_absolute_url())]:
        assert browser_of(member).post(f"{game.get_absolute_url()}correct/?next={origin}", form).url == target
    game.refresh_from_db()
    assert (game.winner, game.played_at.second) == (1, 42)


def test_a_refused_game_keeps_what_was_ticked(member, players):
    ana = players[0].pk
    page = browser_of(member).post(f"{RIFT}results/new/", {"team_a": ana, "team_b": ana, "winner": 0}).text
    assert "twice" in page
    assert f'name="team_b" value="{ana}" checked' in page


def test_a_new_season_is_empty_and_the_old_games_stay_readable(league, admin, member, players):
    play(member, players[:1], players[1:2])
    client = browser_of(admin)
    assert browser_of(member).post(f"{RIFT}seasons/", {"name": "Summer"}).status_code == 403
    client.post(f"{RIFT}seasons/", {"name": "Summer"})
    assert "No games in Summer yet" in client.get(f"{RIFT}standings/").text
    assert "1–0" in client.get(f"{RIFT}standings/?season=all").text
    assert 'value="0">Before Summer' in client.get(f"{RIFT}standings/").text
    url = f"{RIFT}seasons/{league.seasons.get().pk}/"
    client.post(url, {"name": "Summer", "starts_at": "2025-01-01T00:00"})
    assert "1–0" in client.get(f"{RIFT}standings/").text
    assert "Before Summer" not in client.get(f"{RIFT}standings/").text
    client.post(f"{url}delete/")
    assert not league.seasons.exists()


def test_the_games_before_the_first_season_have_a_table_of_their_own(league, member, players):
    play(member, players[:1], players[1:2])
    start_season(league, "Summer", START + timedelta(hours=1))
    play(member, players[2:3], players[3:4], hour=2)
    page, api = browser_of(member).get(f"{RIFT}standings/?season=0").text, api_of(member)
    assert ("Ana" in page, "Cy" in page) == (True, False)
    assert [row["name"] for row in api.get(f"/api/v1{RIFT}standings/?season=0").json()["results"]] == ["Ana", "Ben"]
    assert api.get(f"/api/v1{RIFT}results/?season=0").json()["count"] == 1


@pytest.mark.parametrize("path", ["standings/", "standings/odds/", "results/", "results/log/", "results/new/"])
def test_a_league_without_games_says_so(member, path):
    assert 'class="empty"' in browser_of(member).get(RIFT + path).text


def test_hidden_ratings_hide_strengths_and_odds(rf, club, admin, member):
    ana, ben, *_ = add_players(club)
    admin, member = seat_in(club, admin), seat_in(club, member)
    rate_players(admin, {ana: 3, ben: 8})
    recording.record_on_sheet(admin, publish_teams(admin, [[ana], [ben]], "draw", odds=0.37), 1, scores=(1, 2))
    for viewer, sees in ((admin, True), (member, False)):
        client = browser_of(viewer)
        shown = [
            "±" in client.get("/leagues/club/standings/?sort=strength").text,
            "37%" in client.get("/leagues/club/results/").text,
            "Too early to tell" in client.get("/leagues/club/standings/odds/").text,
            "Strength" in render_tag(rf, viewer, "player_results player", player=ana),
        ]
        assert shown == [sees] * len(shown)


@pytest.mark.parametrize("path", ["standings/", "results/", "results/log/"])
def test_queries_do_not_grow_with_games(member, players, path):
    counts = []
    for size in (1, 3):
        for _ in range(size):
            recording.record_on_sheet(member, publish_teams(member, [players[:size], players[3 : 3 + size]]), 0)
        calls = (browser_of(member), RIFT + path), (api_of(member), f"/api/v1{RIFT}{path}")
        counts.append([count_queries(*call) for call in calls])
    assert counts[0] == counts[1]


def test_a_page_of_games_may_name_thousands_of_players(league, member):
    everyone = Player.objects.bulk_create(Player(league=league, name=f"Player {number}") for number in range(1200))
    for first in range(0, len(everyone), 200):
        recording.record_game(member, [everyone[first : first + 100], everyone[first + 100 : first + 200]], 0)
    games = api_of(member).get(f"/api/v1{RIFT}results/").json()["results"]
    assert sum(len(team["players"]) for game in games for team in game["teams"]) == len(everyone)
    assert "Player 1199" in browser_of(member).get(f"{RIFT}results/").text
    assert "Player 1199" in export_players(league)


def test_the_standings_mark_the_viewer_alone(member, admin, players):
    update_player(players[0], user=member.user)
    play(admin, players[:1], players[1:2])
    assert browser_of(member).get(f"{RIFT}standings/").text.count(">you<") == 1
    assert ">you<" not in browser_of(admin).get(f"{RIFT}standings/").text
