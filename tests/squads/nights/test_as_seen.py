"""A phone that is behind does no harm, and the page agrees with itself."""

import re

import pytest
from django.db import connection

from rosters.models import League
from squads.lineups import planning
from squads.nights.evening import Evening
from squads.nights.recap import recap_of
from squads.nights.services import games, nights
from squads.results.services.recording import record_on_sheet, void
from tests.conftest import api_of
from tests.squads.nights.helpers import in_club, mark, page_of, play, playing, press, rated, summoners


@pytest.mark.parametrize(
    ("route", "fields"),
    [("night-games", {}), ("night-games", {"same_teams": ""}), ("night-end", {}), ("night-end", {"cancel": ""})],
)
def test_a_button_of_an_earlier_game_does_nothing(member, route, fields):
    night = nights.start_night(member, summoners(member.league, 10))
    play(member, night)
    behind = Evening(night).version
    play(member, night)
    assert "The night had moved on" in press(member, night, route, seen=behind, **fields).text
    night.refresh_from_db()
    assert (night.is_open, night.rounds.count()) == (True, 2)
    press(member, night, route, **fields)
    night.refresh_from_db()
    assert (night.is_open, night.rounds.count()) != (True, 2)


def test_teams_that_were_mended_meanwhile_are_not_skipped(member):
    night = nights.start_night(member, summoners(member.league, 11))
    [game] = games.next_game(member, night).revisions
    behind = Evening(night).version
    mark(member, night, game.seating[0].player, has_left=True)
    api = api_of(member)
    api.post(f"/api/v1/leagues/rift/nights/{night.pk}/repair/", {"kind": "repair"}, format="json")
    press(member, night, "night-skip", 1, seen=behind)
    skip = f"/api/v1/leagues/rift/nights/{night.pk}/games/1/skip/"
    assert api.post(skip, {"seen": behind}, format="json").status_code == 400
    assert Evening(night).unplayed


def test_the_format_saves_only_what_was_touched_and_keeps_typing_at_a_clash(club, admin):
    host = in_club(club, admin)
    night = nights.start_night(host, rated(host, range(1, 9)))
    shown = {"seen": page_of(admin, night).context["form"]["seen"].value(), "team_count": 2, "fresh": "on"}
    nights.set_format(host, night, team_size=3, fresh=False)
    clash = press(admin, night, "night-format", **shown, team_size=4)
    assert "Someone has just changed this to “3”" in clash.text
    assert clash.context["form"]["team_size"].value() == "4"
    press(admin, night, "night-format", **shown | {"team_count": 4})
    night.refresh_from_db()
    assert (night.team_count, night.team_size, night.fresh) == (4, 3, False)


def test_game_numbers_agree_everywhere_after_a_skip_and_a_void(member):
    night = nights.start_night(member, summoners(member.league, 10))
    games.skip(member, night, games.next_game(member, night).number)
    first, _, _ = (play(member, night) for _ in range(3))
    void(member, first.results.get())
    page = page_of(member, night).text
    assert "<h1>Game 3</h1>" in page
    assert re.findall(r"Game (\d): ", page) == ["2", "3", "3"]
    assert [game.number for game in recap_of(night).games] == [2, 3]
    assert api_of(member).get(f"/api/v1/leagues/rift/nights/{night.pk}/").data["game"] == 3


def test_a_night_without_roles_lists_its_bench_once_and_its_recap_has_ties(member):
    night = nights.start_night(member, summoners(member.league, 7))
    [game] = games.next_game(member, night).revisions
    assert page_of(member, night).text.count(">Sitting out<") == 1
    record_on_sheet(member, game, None)
    nights.finish(member, night)
    assert ">Tied<" in page_of(member, night).text


def test_the_next_bench_and_lobbies_are_shown_only_when_they_mean_something(member):
    players = summoners(member.league, 20)
    night = nights.start_night(member, players[:13])
    play(member, night)
    assert not re.search('Next to sit out|name="lobbies"', page_of(member, night).text)
    mark(member, night, players[0], volunteers=True)
    assert re.search(r"Next to sit out</dt>\s*<dd>\s*Ann, and\s*2 more", page_of(member, night).text)
    nights.check_in(member, night, players)
    assert 'name="lobbies"' in page_of(member, night).text


@pytest.mark.django_db(transaction=True)
def test_the_search_runs_before_the_lock_and_again_if_someone_leaves_meanwhile(member, monkeypatch):
    players = summoners(member.league, 11)
    night, search, under_lock, leavers = nights.start_night(member, players), planning.best_lineups, [], []

    def search_while_someone_leaves(lobby, model):
        under_lock.append(connection.in_atomic_block)
        found = search(lobby, model)
        if not leavers:
            leavers.append(League.objects.get().players.get(pk=found.best.seating[0][0]))
            mark(member, League.objects.get().nights.get(), leavers[0], has_left=True)
        return found

    monkeypatch.setattr(planning, "best_lineups", search_while_someone_leaves)
    press(member, night, "night-games")
    assert under_lock[0] is False
    assert playing(Evening(night).revisions[0]) == set(players) - set(leavers)
