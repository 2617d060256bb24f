"""Pages that were opened before somebody else's change."""

import pytest
from django.core.exceptions import ValidationError

from squads.nights.services import games, nights
from squads.results.services import recording
from squads.results.services.seasons import start_season, update_season
from tests.conftest import api_of, browser_of
from tests.guards.crawl import Markup
from tests.squads.results.scenes import START, play, publish_teams
from tests.squads.results.test_pages import RIFT, render_tag


def hidden_fields(html, action=""):
    """Of the page's last form that is sent there."""
    forms = [form for form in Markup(html.encode()).forms if form.attributes.get("action", "").endswith(action)]
    return dict([form for form in forms if "once" in dict(form.hidden)][-1].hidden)


def seen_on(client, url):
    return client.get(url).context["form"]["seen"].value()


def test_an_open_correct_page_keeps_what_others_changed(member, admin, players):
    game, client = play(member, players[:1], players[1:2]), browser_of(member)
    seen = seen_on(client, f"{game.get_absolute_url()}correct/")
    recording.correct(admin, game, teams=[players[:1], players[2:3]], played_at=START.replace(day=1))
    form = {"team_a": players[0].pk, "team_b": players[1].pk, "winner": 1, "played_at": "2025-03-04T20:00"}
    client.post(f"{game.get_absolute_url()}correct/", form | {"seen": seen})
    game = member.league.results.get()
    assert (game.winner, game.sides[1].players, game.played_at.day) == (1, players[2:3], 1)


def test_two_corrections_of_one_field_are_shown_to_the_later(member, admin, players):
    game, client = play(member, players[:1], players[1:2]), browser_of(member)
    seen = seen_on(client, f"{game.get_absolute_url()}correct/")
    recording.correct(admin, game, teams=[players[:1], players[2:3]])
    form = {"team_a": players[0].pk, "team_b": players[3].pk, "winner": 0, "played_at": "2025-03-04T20:00"}
    page = client.post(f"{game.get_absolute_url()}correct/", form | {"seen": seen}).text
    assert "changed this to “Cy”" in page
    assert f'name="team_b" value="{players[3].pk}" checked' in page
    assert member.league.results.get().sides[1].players == players[2:3]


def test_an_open_season_page_keeps_what_others_changed(league, admin):
    season, client = start_season(league, "Spring", START), browser_of(admin)
    url = f"{RIFT}seasons/{season.pk}/"
    seen = seen_on(client, url)
    update_season(season, starts_at=START.replace(day=1))
    client.post(url, {"name": "March", "starts_at": "2025-03-04T20:00", "seen": seen})
    assert league.seasons.values_list("name", "starts_at__day").get() == ("March", 1)


@pytest.mark.parametrize("kind", ["lineup", "draw"])
def test_a_phone_that_is_behind_records_nothing_for_replaced_teams(rf, league, member, players, kind):
    old, client = publish_teams(member, [players[:3], players[3:]], kind), browser_of(member)
    url = f"{RIFT}sheets/{old.sheet_id}/result/"

    def tap():
        return hidden_fields(render_tag(rf, member, "result_box sheet", sheet=league.sheets.get())) | {"winner": 0}

    behind = tap()
    new = publish_teams(member, [players[3:], players[:3]], kind, sheet=old.sheet)
    assert "These teams have changed" in client.post(url, behind, follow=True).text
    assert not league.results.exists()
    client.post(url, tap())
    assert league.results.get().revision == new


def test_a_tap_does_not_undo_an_unseen_correction(rf, league, member, admin, players):
    revision = publish_teams(member, [players[:3], players[3:]])
    result = recording.record_on_sheet(member, revision, 0)
    tap = hidden_fields(render_tag(rf, member, "result_box sheet", sheet=revision.sheet), "/result/")
    recording.correct(admin, result, winner=1)
    reply = browser_of(member).post(f"{RIFT}sheets/{revision.sheet_id}/result/", tap | {"winner": 0}, follow=True)
    assert "just changed this game" in reply.text
    assert league.results.get().winner == 1


@pytest.mark.parametrize("action", ["void", "restore"])
def test_void_and_restore_leave_a_game_that_has_been_corrected_since(league, member, admin, players, action):
    game, client, api = play(member, players[:1], players[1:2]), browser_of(member), api_of(member)
    was_voided = action == "restore" and recording.void(member, game).is_voided
    url = f"{game.get_absolute_url()}{action}/"
    button = hidden_fields(client.get(f"{RIFT}results/").text, url)
    version = api.get(f"/api/v1{game.get_absolute_url()}").json()["version"]
    recording.correct(admin, game, winner=1)
    assert "just changed this game: “Red won”" in client.post(url, button, follow=True).text
    assert api.post(f"/api/v1{url}", {"seen": version}).status_code == 400
    assert league.results.get().is_voided == was_voided
    client.post(url, hidden_fields(client.get(f"{RIFT}results/").text, url))
    assert league.results.get().is_voided != was_voided


@pytest.mark.parametrize(
    ("end", "cause"), [(nights.cancel, "cancelled"), (lambda member, night: games.skip(member, night, 2), "skipped")]
)
def test_a_game_that_was_given_up_takes_no_result(rf, member, players, end, cause):
    night = nights.start_night(member, players)
    played = recording.record_on_sheet(member, *games.next_game(member, night).revisions, 0)
    [unplayed] = games.next_game(member, night).revisions
    end(member, night)
    with pytest.raises(ValidationError, match=cause):
        recording.record_on_sheet(member, unplayed, 0)
    assert "<form" not in render_tag(rf, member, "result_box sheet", sheet=unplayed.sheet)
    assert recording.record_on_sheet(member, played.revision, 1).pk == played.pk


def test_a_skipped_games_voided_result_stays_void(member, players):
    night = nights.start_night(member, players)
    voided = recording.void(member, recording.record_on_sheet(member, *games.next_game(member, night).revisions, 0))
    games.skip(member, night, 1)
    with pytest.raises(ValidationError, match="skipped"):
        recording.restore(member, voided)


def test_a_finished_night_takes_a_late_result(member, players):
    night = nights.start_night(member, players)
    [revision] = games.next_game(member, night).revisions
    nights.finish(member, night)
    assert recording.record_on_sheet(member, revision, 0).winner == 0
