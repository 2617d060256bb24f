import icalendar
import pytest
from django.test import Client

from rosters.models import League
from squads.signup.services.newcomers import ask_to_be_added
from tests.conftest import api_of
from tests.squads.signup.helpers import names, say_in, say_out

CLUB = "/api/v1/leagues/club/"


@pytest.fixture
def api(host):
    return api_of(host)


@pytest.fixture
def path(night):
    return f"{CLUB}nights/{night.pk}/"


def test_a_night_goes_from_plan_to_teams_under_one_id(api, players):
    planned = api.post(f"{CLUB}nights/", {"starts_at": "2026-06-04T19:00:00Z", "capacity": 4}, format="json")
    assert (planned.status_code, planned.data["state"], planned.data["started_at"]) == (201, "planned", None)
    path, ids = f"{CLUB}nights/{planned.data['id']}/", [player.pk for player in reversed(players)]
    for pk, word in [*((pk, "in") for pk in ids), (ids[0], "out")]:
        assert api.put(f"{path}answers/{pk}/", {"answer": word}, format="json").status_code == 200
    night = api.get(path).data
    assert [night[part] for part in ("out", "going", "promoted", "waiting")] == [ids[:1], ids[1:5], ids[4:5], ids[5:]]
    assert "not started" in str(api.post(f"{path}games/").data)
    started = api.post(f"{path}start/").data
    assert (started["state"], len(started["rounds"])) == ("open", 1)
    assert {player["id"] for player in started["players"]} == set(ids[1:5])
    assert api.post(f"{path}start/").status_code == api.patch(path, {"place": "x"}, format="json").status_code == 400


@pytest.mark.parametrize(
    "fault", [{"starts_at": "2020-01-01T10:00:00Z"}, {"time_zone": "../x"}, {"capacity": 0}, {"starts_at": "soon"}]
)
def test_a_bad_plan_names_its_field(api, fault):
    reply = api.post(f"{CLUB}nights/", {"starts_at": "2026-06-04T19:00:00Z", **fault}, format="json")
    assert (reply.status_code, reply.data.keys()) == (400, fault.keys())


def test_a_pasted_list_puts_reserves_behind_and_changes_nothing_the_second_time(api, path, night, players):
    api.patch(path, {"capacity": None}, format="json")
    say_in(night, players[3], players[4])
    body = {"text": "Thursday 7pm\n1. Bo\n2. Zed\n3. Ann\nReserves\n1. Cy\n2. Di\nOut\nEd\nYan", "add_guests": True}
    for _ in range(2):
        assert api.post(f"{path}answers/", body, format="json").status_code == 200
        assert (names(night), night.answer_changes.count()) == (("Bo Zed Ann", "Cy Di", "Ed"), 8)
    assert not night.league.players.filter(name="Yan").exists()


def test_unknown_names_are_only_added_when_asked(api, path, night, players):
    assert api.post(f"{path}answers/", {"text": "Bo\nZed"}, format="json").data["unknown"] == ["Zed"]
    assert names(night) == ("Bo", "", "")


def test_the_log_says_who_answered_how_and_undoes_it(api, path, night, players):
    say_in(night, players[0])
    api.put(f"{path}answers/{players[0].pk}/", {"answer": "out"}, format="json")
    log = api.get(f"{path}log/").data["results"]
    assert [(each["is_in"], each["via"], each["by"]) for each in log] == [(False, "rest", "ada"), (True, "link", None)]
    assert api.post(f"{path}log/{log[0]['id']}/undo/").data["going"] == [players[0].pk]


def test_texts_are_ready_for_a_chat(api, path, night, players):
    say_in(night, players[0], guest="@everyone")
    say_in(night, players[1])
    say_out(night, players[2])
    texts, link = api.get(f"{path}texts/").data, f"http://testserver{night.plan.get_absolute_url()}"
    assert texts["list"] == (
        "Five-a-side\nThursday 4 June, 12:00 UTC · The park\n\nIn (2/2):\n1. Ann\n2. @\u2060everyone\n\n"
        f"Waiting list:\n1. Bo\n\nOut: Cy\n\nIn or out? {link}"
    )
    assert "No answer yet: Di, Ed, Flo\n" in texts["reminder"]


def test_the_list_that_was_shared_can_be_pasted_back(api, path, night, players):
    say_in(night, *players[:3])
    say_out(night, players[3])
    text, before = api.get(f"{path}texts/").data["list"], names(night)
    night.answers.all().delete()
    reply = api.post(f"{path}answers/", {"text": text}, format="json")
    assert (names(night), reply.data["unknown"]) == (before, [])


def test_a_token_that_only_reads_does_not_get_the_link(host, path, night):
    reader = api_of(host, can_write=False)
    for each in (path, f"{path}texts/", f"{CLUB}nights/"):
        assert night.plan.token not in reader.get(each).text


def test_an_admin_answers_newcomers(api, night):
    yes, no = (ask_to_be_added(night.plan, name) for name in ("Gus", "Hal"))
    assert api.post(f"{CLUB}newcomers/{yes.pk}/").status_code == 201
    assert api.delete(f"{CLUB}newcomers/{no.pk}/").status_code == 204
    assert (names(night), api.get(f"{CLUB}newcomers/").data["results"]) == (("Gus", "", ""), [])


def test_the_calendar_has_the_coming_weeks_and_no_secrets_until_it_is_revoked(api, path, night, players):
    League.objects.update(name="Five-a-side,\nindoors")
    say_in(night, players[0])
    api.post(f"{path}cancel/")
    url = api.get(f"{CLUB}calendar/").data["url"]
    text = Client().get(url).text
    events = sorted(icalendar.Calendar.from_ical(text).events, key=lambda event: event.start)
    assert [(event.start - night.starts_at).days for event in events[:4]] == [0, 7, 14, 21]
    assert (events[0]["status"], events[1]["status"], events[2]["location"]) == ("CANCELLED", "CONFIRMED", "The park")
    assert len({event["uid"] for event in events}) == len(events)
    assert "Ann" not in text
    assert night.plan.token not in text.replace("\r\n ", "")
    renewed = api.post(f"{CLUB}calendar/").data["url"]
    assert [Client().get(each).status_code for each in (url, renewed)] == [404, 200]
