from datetime import timedelta

import pytest

from rosters.models import Membership
from squads.results.services.recording import record_game
from tests.conftest import api_of
from tests.rosters.conftest import race

CLUB = "/api/v1/leagues/club/"


@pytest.fixture
def players(club):
    return [club.players.create(name=name) for name in "ABCD"]


def feed(api, after):
    return api.get(f"{CLUB}events/", {"after": after})


def test_each_action_is_one_event_that_is_read_once(players, admin):
    api, ids = api_of(admin), [player.pk for player in players]
    api.post(f"{CLUB}results/", {"teams": [ids[:2], ids[2:]], "winner": 0})
    start = api.get(f"{CLUB}events/").json()
    assert start["events"] == []

    draw = api.post(f"{CLUB}draws/", {"players": ids, "teams": 2}).json()["id"]
    result = api.put(f"{CLUB}draws/{draw}/result/", {"winner": 0}).json()["id"]
    api.patch(f"{CLUB}results/{result}/", {"winner": 1})
    api.post(f"{CLUB}results/{result}/void/")
    api.post(f"{CLUB}results/{result}/void/")
    api.post(f"{CLUB}results/import/", {"text": "game,team,player,won\n1,x,A,1\n1,y,B,0"})
    night = api.post(f"{CLUB}nights/", {"players": ids}).json()["id"]
    api.post(f"{CLUB}nights/{night}/finish/")

    news = feed(api, start["cursor"]).json()
    assert [{key: value for key, value in event.items() if key != "at"} for event in news["events"]] == [
        {"kind": "teams.published", "draw": draw, "revision": 1},
        {"kind": "result.recorded", "result": result},
        {"kind": "result.corrected", "result": result},
        {"kind": "result.voided", "result": result},
        {"kind": "results.imported"},
        {"kind": "night.started", "night": night},
        {"kind": "night.finished", "night": night},
    ]
    assert feed(api, news["cursor"]).json() == {"events": [], "cursor": news["cursor"]}
    assert api.get("/api/v1/leagues/rift/events/?after=0").json()["events"] == []


def test_a_cursor_that_would_miss_events_is_refused(club, players, admin, time_machine):
    api, member = api_of(admin), club.memberships.get(user=admin.user)
    record_game(member, [players[:2], players[2:]], 0)
    time_machine.shift(timedelta(days=31))
    record_game(member, [players[:2], players[2:]], 1)
    assert [feed(api, after).status_code for after in (0, 1, 2, 3, "x")] == [410, 200, 200, 410, 400]


def test_a_reader_among_writers_misses_nothing_and_sees_nothing_twice(transactional_db, club, players, admin):
    api, seen, cursor = api_of(admin), [], ["0"]

    def write():
        member = Membership.objects.select_related("league").get(league=club, user=admin.user)
        for _ in range(5):
            record_game(member, [players[:2], players[2:]], 0)

    def read(times=30):
        for _ in range(times):
            news = feed(api, cursor[-1]).json()
            seen.extend(event["result"] for event in news["events"])
            cursor.append(news["cursor"])

    race(write, write, write, read)
    read(1)
    assert sorted(seen) == sorted(club.results.values_list("pk", flat=True))
    assert len(seen) == 15
