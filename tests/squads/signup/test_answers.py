from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection

from rosters.models import Player
from squads.models import Night
from squads.profiles.services.erasing import erase_player
from squads.profiles.services.merging import merge_players
from squads.signup.lists import SignUpList
from squads.signup.services.answers import answer, undo
from squads.signup.services.plans import change_night
from squads.signup.services.starting import start
from tests.squads.signup.helpers import Via, names, say_in, say_out


def test_a_drop_out_promotes_the_first_who_waits(night, players):
    ann, bo, cy, di, *_ = players
    say_in(night, ann, bo, cy, di, ann)
    assert names(night) == ("Ann Bo", "Cy Di", "")
    say_out(night, ann)
    assert [each.name for each in SignUpList(night).promoted] == ["Cy"]
    assert night.league.events.last().details == {
        "night": night.pk,
        "player": ann.pk,
        "answer": "out",
        "promoted": [cy.pk],
    }
    say_in(night, ann)
    assert names(night) == ("Bo Cy", "Di Ann", "")


def test_more_places_promote(night, players, host):
    say_in(night, *players[:4])
    change_night(host, night, capacity=3)
    assert [each.name for each in SignUpList(night).promoted] == ["Cy"]


@pytest.mark.django_db(transaction=True)
def test_thirty_at_once_for_ten_places_give_exactly_ten(night, host):
    change_night(host, night, capacity=10)
    crowd = Player.objects.bulk_create(Player(league=night.league, name=f"P{number}") for number in range(30))
    together = Barrier(len(crowd))

    def is_told_going(player):
        try:
            mine = Night.objects.get(pk=night.pk)
            together.wait()
            return answer(mine, player, True, via=Via.LINK).standing_of(player.pk).waiting_number is None
        finally:
            connection.close()

    with ThreadPoolExecutor(len(crowd)) as pool:
        told = {player for player, goes in zip(crowd, pool.map(is_told_going, crowd), strict=True) if goes}
    listed = SignUpList(night)
    assert (len(told), len(listed.waiting), listed.promoted) == (10, 20, [])
    assert {each.player for each in listed.going} == told


def test_a_guest_takes_a_place_from_when_they_were_named_and_leaves_with_their_host(night, players):
    ann, bo, *_ = players
    say_in(night, ann, bo)
    say_in(night, ann, guest="Gus")
    assert names(night) == ("Ann Bo", "Gus", "")
    say_out(night, ann)
    assert names(night) == ("Bo", "", "Ann")


@pytest.mark.parametrize(("guest", "why"), [("cy", "answers for themselves"), ("gus", "already on the list")])
def test_a_guest_needs_a_name_of_their_own(night, players, guest, why):
    say_in(night, players[0], guest="Gus")
    with pytest.raises(ValidationError, match=why):
        say_in(night, players[1], guest=guest)


def test_a_guest_needs_to_be_allowed(night, players, host):
    change_night(host, night, allows_guests=False)
    with pytest.raises(ValidationError, match="no guests"):
        say_in(night, players[0], guest="Gus")


def test_the_link_cannot_change_what_a_member_said_but_the_organiser_can(night, players, regular, host):
    ann = players[0]
    say_in(night, ann)
    answer(night, ann, True, via=Via.SITE, by=regular)
    with pytest.raises(ValidationError, match="while logged in"):
        say_out(night, ann)
    answer(night, ann, False, via=Via.SITE, by=host)
    assert names(night) == ("", "", "Ann")


def test_a_member_answers_for_nobody_else(night, players, regular):
    with pytest.raises(PermissionDenied):
        answer(night, players[1], True, via=Via.SITE, by=regular)


def test_an_answer_that_was_not_seen_is_not_replaced(night, players, host):
    seen = SignUpList(night).version_of(players[0].pk)
    say_out(night, players[0])
    with pytest.raises(ValidationError, match="just changed"):
        answer(night, players[0], True, via=Via.SITE, by=host, seen=seen)


def test_undoing_gives_back_the_place_and_the_guest(night, players, host):
    ann, bo, *_ = players
    say_in(night, ann, guest="Gus")
    say_in(night, bo)
    say_out(night, ann)
    out, _, first = night.answer_changes.all()
    with pytest.raises(ValidationError, match="answered again"):
        undo(host, night, first.pk)
    undo(host, night, out.pk)
    assert names(night) == ("Ann Gus", "Bo", "")
    undo(host, night, first.pk)
    assert names(night) == ("Bo", "", "")


def test_starting_checks_in_those_going_and_makes_teams(night, players, host):
    say_in(night, players[0], guest="Gus")
    say_in(night, players[1])
    game = start(host, night)
    assert {seat.player.name for team in game.revisions[0].teams for seat in team} == {"Ann", "Gus"}
    assert list(night.league.nights.started()) == [night]
    with pytest.raises(ValidationError, match="already started"):
        say_out(night, players[0])
    erase_player(night.league.players.get(name="Gus", is_guest=True))
    assert "Gus" not in str([*night.answers.values(), *night.answer_changes.values()])


def test_a_member_cannot_start_it_days_early(night, players, regular):
    say_in(night, *players)
    with pytest.raises(PermissionDenied):
        start(regular, night)


def test_merging_keeps_one_answer_and_erasing_frees_the_place(night, players):
    ann, bo, cy, di, ed, _ = players
    say_in(night, ann, bo, cy, di)
    merge_players(bo, ann)
    merge_players(di, ed)
    assert names(night) == ("Ann Cy", "Ed", "")
    erase_player(ann)
    assert names(night) == ("Cy Ed", "", "")
    assert not night.answer_changes.filter(player=ann).exists()
