"""Whose a seat is."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from rosters.players.services.players import add_player
from squads.models import KnownAccount, ScoreLine
from squads.profiles.services.erasing import erase_player
from squads.profiles.services.merging import merge_players
from squads.results.services.recording import record_on_sheet
from squads.scoreboards.services.naming import name_seats
from tests.squads.profiles.test_merging_and_erasing import whole_database
from tests.squads.scoreboards.conftest import drop, halves, line_up, teams_of
from tests.squads.scoreboards.files import CHAT_SECRET, TEN, Game

WITH_SMURF = ["Smurf", *TEN[1:]]


def top_of(scoreboard):
    return scoreboard.lines.get(side=0, role="TOP")


def test_an_account_is_remembered_through_a_rename_even_if_its_name_passes_on(member, ten):
    drop(member, Game().replay())
    renamed = Game(["Annie", "Ann", *TEN[2:]], seed=2, accounts={"Annie": "Ann", "Ann": "Bo"})
    assert [line.player.name for line in drop(member, renamed.replay()).lines.all()] == TEN


def test_an_answer_holds_for_earlier_and_later_games(member, ten):
    first, second = (drop(member, Game(WITH_SMURF, seed=seed).replay()) for seed in (1, 2))
    assert (top_of(first).is_unknown, teams_of(first.result)[0]) == (True, set(TEN[1:5]))
    name_seats(member, first, {top_of(first).pk: ten["Ann"]})
    for each in (first, second, drop(member, Game(WITH_SMURF, seed=3).match())):
        assert (top_of(each).player, teams_of(each.result)) == (ten["Ann"], halves(TEN))


def test_naming_the_line_ups_own_player_brings_its_odds_back(league, member, ten):
    line_up(member)
    scoreboard = drop(member, Game(WITH_SMURF).replay())
    assert league.results.get().published_odds is None
    name_seats(member, scoreboard, {top_of(scoreboard).pk: ten["Ann"]})
    assert league.results.get().published_odds == 0.6


def test_an_unknown_seat_takes_nobody_out_of_a_tapped_result_until_it_is_answered(member, ten):
    tapped = record_on_sheet(member, line_up(member), 0)
    scoreboard = drop(member, Game(WITH_SMURF).replay())
    assert teams_of(tapped) == halves(TEN)
    name_seats(member, scoreboard, {top_of(scoreboard).pk: None})
    assert teams_of(tapped)[0] == set(TEN[1:5])


def test_a_stranger_is_asked_about_once_and_stays_nameless(league, member, ten):
    add_player(league, "Guest")
    line_up(member, ["Guest", *TEN[1:]])
    first = drop(member, Game(WITH_SMURF).replay())
    name_seats(member, first, {top_of(first).pk: None})
    later = top_of(drop(member, Game(WITH_SMURF, seed=2).end_of_game()))
    assert (later.is_unknown, later.gold > 0, teams_of(first.result)[0]) == (False, True, set(TEN[1:5]))
    stored = whole_database()
    assert not any(secret in stored for secret in ("Smurf", CHAT_SECRET, next(Game().seats())["puuid"]))


def test_an_answer_never_overwrites_another_or_seats_someone_twice(member, ten):
    scoreboard = drop(member, Game(WITH_SMURF).replay())
    seat = top_of(scoreboard).pk
    with pytest.raises(ValidationError, match="two seats"):
        name_seats(member, scoreboard, {seat: ten["Bo"]})
    name_seats(member, scoreboard, {seat: ten["Ann"]})
    with pytest.raises(ValidationError, match="just said"):
        name_seats(member, scoreboard, {seat: None})


def test_a_game_of_unknown_seats_waits_for_names_and_then_finds_its_line_up(league, member, ten):
    revision = line_up(member)
    scoreboard = drop(member, Game().old_replay(RIOT_ID_GAME_NAME="", PUUID="", NAME="Ann"))
    assert (scoreboard.result, league.results.count(), league.events.last().kind) == (None, 0, "scoreboard.added")
    name_seats(member, scoreboard, {line.pk: ten[name] for line, name in zip(scoreboard.lines.all(), TEN, strict=True)})
    assert (league.results.get().revision, league.results.get().scoreboard) == (revision, scoreboard)


def test_admins_can_add_unknown_riot_ids_as_players(league, member, admin):
    add_player(league, "Bo")
    waiting = drop(member, Game().replay())
    renamed = Game(["Annie", *TEN[1:]], seed=2, accounts={"Annie": "Ann"})
    with pytest.raises(PermissionDenied):
        drop(member, renamed.replay(), add_players=True)
    assert drop(admin, Game().replay(), renamed.replay(), add_players=True) == waiting
    assert [teams_of(result) for result in league.results.all()] == [halves(["Annie", *TEN[1:]])] * 2
    assert (league.players.count(), league.account_links.count()) == (10, 10)


def test_erasing_a_player_erases_their_figures_and_accounts(league, member, ten):
    scoreboard = drop(member, Game(WITH_SMURF).replay())
    stamp = league.results.get().stamp
    erase_player(ten["Gus"])
    assert drop(member, Game(WITH_SMURF).replay()) == scoreboard
    assert (ScoreLine.objects.count(), KnownAccount.objects.count()) == (9, 8)
    assert league.results.get().stamp != stamp
    assert "Gus" not in whole_database()
    name_seats(member, scoreboard, {top_of(scoreboard).pk: ten["Ann"]})
    assert teams_of(scoreboard.result) == [set(TEN[:5]), {"Flo", "Former player", "Hal", "Ida", "Jo"}]


def test_sending_a_game_again_does_not_add_its_erased_player_again(admin, ten):
    drop(admin, Game().replay())
    erase_player(ten["Gus"])
    drop(admin, Game().history(), add_players=True)
    assert "Gus" not in whole_database()


def test_merging_moves_figures_and_accounts(league, member, ten):
    scoreboard, twin = drop(member, Game(WITH_SMURF).replay()), add_player(league, "Twin")
    name_seats(member, scoreboard, {top_of(scoreboard).pk: twin})
    merge_players(twin, ten["Ann"])
    assert top_of(scoreboard).player == top_of(drop(member, Game(WITH_SMURF, seed=2).replay())).player == ten["Ann"]
