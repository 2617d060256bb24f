from datetime import timedelta

import pytest

from rosters.common.caching import LeagueCache
from rosters.models import League, Role
from rosters.players.services.players import add_player
from squads.honours import totals
from squads.honours.lanes import league_lanes
from squads.honours.services import vote
from squads.models import Seat
from squads.profiles.services.erasing import erase_player
from squads.profiles.services.merging import merge_players
from squads.results.services import recording
from squads.results.services.notes import annotate
from squads.results.services.seasons import start_season
from tests.conftest import api_of, browser_of
from tests.queries import count_queries
from tests.squads.honours.scenes import add_scoreboard, ordinary
from tests.squads.results.scenes import START, play, publish_teams


def read(member, path="honours/"):
    return api_of(member).get(f"/api/v1/leagues/{member.league.slug}/{path}").json()


def leaders(found, key):
    rows = next((board["rows"] for board in found["leaderboards"] if board["key"] == key), [])
    return [([player["name"] for player in row["players"]], row["value"]) for row in rows]


def record(found, key):
    return next(
        (each["player"]["name"], each["value"], each["result"]) for each in found["records"] if each["key"] == key
    )


def five_games(member, ten):
    """Blue wins, wins, loses, wins and loses. Cy has 16 kills in the second game and in the fourth."""
    return [
        add_scoreboard(
            play(member, ten[:5], ten[5:], winner, hour=24 * day),
            ordinary(seat2={"kills": 16 if day % 2 else 6, "champion": ("TwistedFate", "Twisted Fate")[day % 2]}),
        )
        for day, winner in enumerate([0, 0, 1, 0, 1])
    ]


def test_leaders_records_champions_and_rivalries(member, ten):
    games = five_games(member, ten)
    found = read(member)
    assert leaders(found, "wins") == [(["Ana", "Ben", "Cy", "Dee", "Eli"], 3)]
    assert leaders(found, "kills") == [(["Cy"], 10), (["Dee", "Ida"], 7)]
    assert record(found, "kills") == ("Cy", 16, games[1].pk)
    assert [(each["champion"], each["games"], each["wins"]) for each in found["champions_played"]] == [
        ("Twisted Fate", 5, 3)
    ]
    [rivalry] = read(member, f"players/{ten[7].pk}/honours/")["rivalries"]
    assert (rivalry["rival"]["name"], rivalry["role"], rivalry["record"]["wins"]) == ("Cy", "MID", 2)
    assert "Twisted Fate" in browser_of(member).get(ten[2].get_absolute_url()).text

    recording.void(member, games[1])
    found = read(member)
    assert (record(found, "kills"), leaders(found, "kills")) == (("Cy", 16, games[3].pk), [])
    erase_player(ten[2])
    assert "Cy" not in str(read(member))
    assert record(read(member), "kills")[:2] == ("Dee", 7)


def test_a_short_list_never_reaches_its_last_and_a_rout_is_no_rivalry(member, ten):
    for hour in range(5):
        add_scoreboard(
            play(member, ten[:1], ten[1:2], hour=hour), [{"kills": 9, "role": "MID"}, {"kills": 1, "role": "MID"}]
        )
    found = read(member)
    assert (leaders(found, "kills"), found["rivalries"]) == ([(["Ana"], 9)], [])


def test_a_line_up_gives_the_roles_of_a_game_without_a_scoreboard(member, ten):
    revision = publish_teams(member, [ten[:5], ten[5:]])
    for player, role in zip(ten, Role.values * 2, strict=True):
        Seat.objects.filter(player=player).update(role=role)
    result = recording.record_on_sheet(member, revision, 1)
    assert str(league_lanes(member.league).meetings(ten[5].pk, ten[0].pk, "TOP")) == "1–0"

    add_scoreboard(result, ordinary(seat0={"role": "MID"}, seat2={"role": "TOP"}))
    lanes = league_lanes(result.league)
    assert [lanes.meetings(ten[5].pk, ten[seat].pk, "TOP").games for seat in (0, 2)] == [0, 1]


def test_lanes_follow_a_change_in_the_middle_of_the_history(member, ten):
    def meetings():
        lanes = league_lanes(member.league)
        return [str(lanes.meetings(ten[0].pk, ten[1].pk, role)) for role in ("TOP", "MID")]

    games = [play(member, ten[:1], ten[1:2], winner=hour % 2, hour=hour) for hour in range(4)]
    for game, role in zip(games, ["TOP", "TOP", "MID", "MID"], strict=True):
        add_scoreboard(game, 2 * [{"kills": 1, "role": role}])
    member.league.refresh_from_db()
    assert meetings() == ["1–1", "1–1"]
    recording.void(member, games[1])
    assert meetings() == ["1–0", "1–1"]
    recording.restore(member, games[1])
    assert meetings() == ["1–1", "1–1"]


def test_a_season_has_its_own_leaders_and_a_champion_once_it_is_over(club_member, club_ten):
    ana, ben, *_ = club_ten
    spring = start_season(club_member.league, "Spring", START)
    annotate(club_member, play(club_member, [ana], [ben]), points={ana: 2, ben: 1})
    assert read(club_member)["titles"] == []
    assert "champions_played" not in read(club_member) | read(club_member, f"players/{ana.pk}/honours/")

    start_season(club_member.league, "Summer", START + timedelta(days=1))
    later = play(club_member, [ana], [ben], winner=1, hour=30)
    annotate(club_member, later, points={ben: 4})
    api_of(club_member).put(f"/api/v1{later.get_absolute_url()}vote/", {"player": ben.pk}, format="json")
    all_time, first = read(club_member), read(club_member, f"honours/?season={spring.pk}")
    assert (leaders(all_time, "points"), leaders(first, "points")) == ([(["Ben"], 5)], [(["Ana"], 2)])
    assert (leaders(all_time, "voted_best"), leaders(first, "voted_best")) == ([(["Ben"], 1)], [])
    assert [(each["season"]["name"], each["players"][0]["name"]) for each in all_time["titles"]] == [("Spring", "Ana")]
    assert "Ana</strong> won Spring" in browser_of(club_member).get(f"/leagues/club/standings/?season={spring.pk}").text
    assert "Champion of Spring" in browser_of(club_member).get(ana.get_absolute_url()).text


@pytest.mark.parametrize("path", ["honours/", "results/{game}/", "players/{player}/", "/api/v1/leagues/rift/results/"])
def test_queries_do_not_grow_with_the_games(member, ten, path):
    path = path.format(game=five_games(member, ten)[0].pk, player=ten[0].pk)
    client, path = (api_of(member), path) if path.startswith("/") else (browser_of(member), f"/leagues/rift/{path}")
    few = count_queries(client, path)
    five_games(member, ten[::-1])
    assert count_queries(client, path) == few


def test_honours_that_are_kept_up_to_date_equal_those_worked_out_afresh(member, admin, ten, monkeypatch):
    monkeypatch.setattr(totals, "MIN_GAMES_KEPT", 0)
    games, league = five_games(member, ten), member.league
    paths = ["honours/", f"players/{ten[3].pk}/honours/"]
    changes = [
        lambda: vote(member, games[0], ten[3]),
        lambda: vote(admin, games[0], ten[2]),
        lambda: vote(member, games[0], ten[2]),
        lambda: (vote(admin, games[0], None), vote(admin, games[4], ten[3])),
        lambda: add_scoreboard(play(member, ten[5:], ten[:5], 0, hour=200), ordinary(seat8={"champion": "Jinx"})),
        lambda: recording.correct(member, games[1], winner=1),
        lambda: recording.void(member, games[4]),
        lambda: recording.restore(member, games[4]),
        lambda: merge_players(ten[4], add_player(league, "Zed")),
        lambda: erase_player(ten[2]),
    ]
    kept = [read(member, path) for path in paths]
    for change in changes:
        change()
        before, kept = kept, [read(member, path) for path in paths]
        assert kept != before
        with monkeypatch.context() as patch:
            patch.setattr(LeagueCache, "last", lambda cache, league: None)
            league.touch()
            assert kept == [read(member, path) for path in paths]


def test_a_vote_retires_nothing_that_is_derived(member, ten):
    result = play(member, ten[:5], ten[5:])
    before = League.objects.get(pk=member.league_id).version
    vote(member, result, ten[3])
    assert League.objects.get(pk=member.league_id).version == before
