"""The pages and the REST calls of saved draws."""

import pytest
import segno
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from rosters.groups.services.rules import add_rule
from rosters.leagues.services.leagues import update_league
from rosters.models import Player
from rosters.players.services.players import add_player
from squads.draws.options import Options
from squads.draws.services import saved
from squads.models import TeamSheet
from squads.sheets.chat import chat_text
from tests.conftest import api_of, browser_of
from tests.guards.crawl import Markup
from tests.squads.draws.conftest import options_form, partition

PAGE, API = "/leagues/club/draws/", "/api/v1/leagues/club/draws/"
PLAY = "/leagues/club/nights/new/"
SHEET_FIELDS = {"id", "url", "public_url", "roster", "created_at", "revision", "kind", "bench", "chat_text"}


@pytest.fixture
def sheet(organiser, roster, players):
    return saved.make_draw(organiser, players, Options(teams=2, seed=1), roster=roster).revision.sheet


def test_the_next_draw_starts_from_last_time(pupil, roster, players):
    client = browser_of(pupil)
    form = options_form(way="game", by="size", count=3, names="animals", players=[player.pk for player in players[:6]])
    assert "Lions" in client.post(f"{PLAY}?roster={roster.pk}", form, follow=True).text
    page = client.get(PLAY)
    assert [tile.name for tile in page.context["picker"].tiles if tile.is_ticked] == [p.name for p in players[:6]]
    assert "6 here: <strong>2 teams of 3" in page.text
    assert "Strongest" not in page.text
    assert "Team total" not in page.text
    assert "Tuesday · 6 people · 2 teams" in client.get(f"{PAGE}earlier/").text


def test_the_switch_for_the_smallest_gap_is_kept_for_next_time(pupil, players):
    client, chosen = browser_of(pupil), []
    for asked in ({}, {"fresh": "False"}):
        client.post(PLAY, options_form(way="game", players=[player.pk for player in players], **asked))
        chosen.append(client.get(PLAY).context["form"].options.fresh)
    assert chosen == [True, False]


def test_a_refused_draw_keeps_the_ticks(pupil, players):
    page = browser_of(pupil).post(PLAY, options_form(way="game", count=3, players=[players[0].pk, players[1].pk]))
    assert "2 people cannot fill 3 teams" in page.text
    assert sum(tile.is_ticked for tile in page.context["picker"].tiles) == 2


def test_a_page_says_which_draw_it_is_and_earlier_ones_can_be_read(pupil, sheet):
    client = browser_of(pupil)
    first = client.get(sheet.get_absolute_url())
    for seen in (1, 2, 3):
        page = client.post(reverse("draw-reroll", args=["club", sheet.pk]), {"revision": seen}, follow=True)
    assert "The fourth draw" in page.text
    earlier = client.get(sheet.get_absolute_url(), {"revision": 1})
    assert earlier.context["summary"] == first.context["summary"]
    assert "Re-roll" not in earlier.text
    assert {client.get(sheet.get_absolute_url(), {"revision": bad}).status_code for bad in ("x", 5, 10**30)} == {404}


def test_a_whole_draw_through_rest(organiser, roster, players):
    api = api_of(organiser)
    made = api.post(API, {"roster": roster.pk, "teams": 2})
    assert (made.status_code, made.json()["gap"], "Server-Timing" in made) == (201, 20, True)
    path = f"{API}{made.json()['id']}/"
    assert partition(api.post(f"{path}reroll/").json()) != partition(made.json())
    moved = api.post(f"{path}move/", {"player": players[0].pk, "team": None}).json()
    assert [player["id"] for player in moved["substitutes"]] == [players[0].pk]
    assert api.patch(path, {"team_names": ["Bibs", "Shirts"]}).json()["gap"] == moved["gap"]
    assert api.get(path, {"revision": 1}).json() == made.json()
    [listed] = api.get(API).json()["results"]
    assert (listed["revision"], listed["team_names"]) == (4, ["Bibs", "Shirts"])
    assert "Ann,Substitutes,,1371" in api.get(f"{path}csv/?ratings=true").text
    assert "1371" not in api.get(f"{path}csv/").text


def test_hidden_ratings_show_nowhere(organiser, pupil, players):
    add_rule(organiser.league, "together", players[3:])
    sheet = saved.make_draw(organiser, players, Options(teams=2, captains="strongest")).revision.sheet
    path, api, client = f"{API}{sheet.pk}/", api_of(pupil), browser_of(pupil)
    replies = [
        api.get(path),
        api.post(f"{path}move/", {"player": players[0].pk, "team": None}),
        api.post(f"{path}reroll/"),
        api.post(API, {"teams": 2}),
    ]
    for summary in (reply.json() for reply in replies):
        assert set(summary) == SHEET_FIELDS | {"teams", "substitutes", "seed", "draw_number", "by_hand", "notes"}
        assert summary["notes"] == ["These teams break 1 rule. An admin can see more."]
        for team in summary["teams"]:
            assert set(team) == {"name", "players"}
            assert {key for player in team["players"] for key in player} == {
                "id",
                "name",
                "captain",
                "role",
                "discord_id",
            }
            assert team["players"] == sorted(team["players"], key=lambda player: player["name"])
    telling = ("2271", "Gap", "win odds", "average", "Captain<", "together")
    first = f"{sheet.get_absolute_url()}?revision=1"
    assert all(word in browser_of(organiser).get(first).text for word in telling)
    for text in (client.get(url).text for url in (first, f"{PAGE}{sheet.pk}/csv/?ratings=on&revision=1")):
        assert [word for word in telling if word in text] == []
    assert "2271" not in api.get(f"{path}csv/?ratings=true").text


def test_teams_that_have_a_result_stay_as_they_are(organiser, sheet):
    api = api_of(organiser)
    assert api.put(f"{API}{sheet.pk}/result/", {"winner": 0}).status_code == 200
    assert "have a result" in api.post(f"{API}{sheet.pk}/reroll/").text
    assert "Re-roll" not in browser_of(organiser).get(sheet.get_absolute_url()).text


def test_other_leagues_and_line_ups_are_out_of_reach(organiser, outsider, sheet):
    assert api_of(outsider).get(f"{API}{sheet.pk}/").status_code == 404
    assert api_of(outsider).post(f"/api/v1/leagues/elsewhere/draws/{sheet.pk}/reroll/").status_code == 404
    assert api_of(organiser, can_write=False).post(f"{API}{sheet.pk}/reroll/").status_code == 403
    stranger = add_player(outsider.league, "Otto")
    assert api_of(organiser).post(f"{API}{sheet.pk}/move/", {"player": stranger.pk, "team": 0}).status_code == 400
    lineup = organiser.league.sheets.create(kind=TeamSheet.Kind.LINEUP)
    assert browser_of(organiser).get(f"{PAGE}{lineup.pk}/").status_code == 404


@pytest.mark.parametrize("path", [PLAY, PAGE + "earlier/", API, PAGE + "{pk}/", API + "{pk}/"])
def test_queries_do_not_grow(organiser, players, sheet, path):
    client = browser_of(organiser)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path.format(pk=sheet.pk)).status_code == 200
        return len(captured)

    few = queries()
    for name in "XYZ":
        players.append(add_player(organiser.league, name))
        saved.redraw(organiser, sheet, players)
        saved.make_draw(organiser, players, Options(teams=3), roster=sheet.roster)
    assert queries() == few


@pytest.mark.parametrize("action", ["reroll", "move", "rename"])
def test_a_change_to_teams_that_someone_has_changed_is_refused(organiser, pupil, players, sheet, action):
    saved.reroll(organiser, sheet)
    client, path = browser_of(pupil), reverse(f"draw-{action}", args=["club", sheet.pk])
    fields = {"person": players[0].pk, "team_names": "Bibs"}
    page = client.post(path, fields | {"revision": 1}, follow=True)
    assert "Someone has just changed these teams" in page.text
    assert ("Bibs" in page.text) == (action == "rename")
    assert "out of date" in client.post(path, fields, follow=True).text
    api, body = api_of(pupil), {"player": players[0].pk, "team": None, "team_names": ["Bibs"]}
    call, path = (api.patch, f"{API}{sheet.pk}/") if action == "rename" else (api.post, f"{API}{sheet.pk}/{action}/")
    assert list(call(path, body | {"revision": 1}).json()) == ["revision"]
    assert call(path, body | {"revision": 2}).json()["revision"] == 3


@pytest.mark.parametrize(
    ("how", "visible", "shown"), [("random", False, 2), ("strongest", True, 2), ("strongest", False, 0)]
)
def test_the_public_link_keeps_the_captains_unless_they_tell_hidden_ratings(
    client, organiser, players, how, visible, shown
):
    update_league(organiser.league, ratings_visible=visible)
    revision = saved.make_draw(organiser, players, Options(teams=2, captains=how)).revision
    path = revision.sheet.get_public_path()
    assert [client.get(each).text.count(">Captain<") for each in (path, f"{path}wall/")] == [shown, shown]
    assert chat_text(revision, "").count("(captain)") == shown


def test_the_wall_has_a_code_for_the_public_link_and_no_ratings(organiser, sheet):
    path = sheet.get_public_path()
    page = browser_of(organiser).get(f"{path}wall/", {"back": "//example.org/"})
    assert page.context["code"] == segno.make_qr(f"http://testserver{path}").svg_data_uri(
        light="white", border=3, omitsize=True
    )
    assert (">Ann<" in page.text, "1371" in page.text, page.context["back"]) == (True, False, path)


def test_attributes_and_positions_are_for_those_who_see_tags(organiser, pupil, players, sheet):
    for place, player in enumerate(players):
        Player.objects.filter(pk=player.pk).update(tags=["house: oak", "gk"] if place < 2 else ["house: elm"])
    path, asked = reverse("draw-reroll", args=["club", sheet.pk]), {"revision": 1, "remix": "", "not_alone": "house"}
    page = browser_of(pupil).post(path, asked, follow=True)
    assert [word in page.text for word in ("sees the players’ tags", "House", "keeper")] == [True, False, False]
    assert "house" not in api_of(pupil).post(API, {"teams": 2, "mix": ["age"]}).text
    page = browser_of(organiser).post(path, asked, follow=True)
    assert [word in page.text for word in ("House", ">keeper<")] == [True, True]
    for _ in range(4):
        summary = api_of(pupil).post(f"{API}{sheet.pk}/reroll/").json()
        assert any({"Ann", "Bo"} < team for team in partition(summary))


def test_the_board_that_a_night_shows_sends_its_revision(organiser, sheet):
    revision = saved.reroll(organiser, sheet).revision
    page = Template("{% load draws %}<form>{% draw_board revision movable=True %}</form>")
    [form] = Markup(page.render(Context({"member": organiser, "revision": revision})).encode()).forms
    assert dict(form.hidden)["revision"] == "2"
