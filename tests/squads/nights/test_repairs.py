import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from squads.draws.revisions import summary_for
from squads.nights.evening import Evening
from squads.nights.overview import Overview
from squads.nights.services import games, nights, repairs
from tests.squads.nights.helpers import bench, in_club, mark, play, playing, rated, summoners, teams


def offers(member, night):
    return repairs.Vacancy.first(member, Evening(night)).offers


def offered_teams(offer):
    return [[seat.player for seat in team.players] for team in offer.teams]


@pytest.mark.parametrize("choice", [0, 1])
def test_a_90_leaves_and_a_30_comes_in(club, admin, choice):
    host = in_club(club, admin)
    ninety, *others, thirty = rated(host, [90, 80, 70, 60, 50, 10, 30])
    night = nights.start_night(host, [ninety, *others], team_size=3)
    [before] = games.next_game(host, night).revisions
    nights.check_in(host, night, [thirty])
    mark(host, night, ninety, has_left=True)

    repair, redraw = both = offers(host, night)
    assert (repair.moves, repair.gap, redraw.gap) == (0, 20, 0)
    assert repair.odds != redraw.odds
    after = repairs.repair(host, night, both[choice].kind, both[choice].token)
    assert (after.sheet, after.number, after.outcome["gap"]) == (before.sheet, 2, both[choice].gap)
    assert list(map(set, teams(after))) == list(map(set, offered_teams(both[choice])))
    summary = summary_for(host, after)
    assert not summary["by_hand"]
    assert summary["verdict"].startswith(["Mended after someone left.", "This is the best possible."][choice])
    assert thirty.name in Client().get(before.sheet.get_public_path()).text


@pytest.mark.parametrize("choice", [0, 1])
def test_a_lineup_is_mended_from_the_bench_and_the_substitute_has_not_rested(member, choice):
    night = nights.start_night(member, summoners(member.league, 13))
    [before] = games.next_game(member, night).revisions
    mark(member, night, before.seating[2].player, has_left=True)
    offer = offers(member, night)[choice]
    after = repairs.repair(member, night, offer.kind, offer.token)

    assert (teams(after), after.odds) == (offered_teams(offer), offer.odds)
    assert choice or offer.moves == 0
    assert len(playing(after) & bench(before)) == 1
    attendees = Overview(member, Evening(night)).attendees
    assert {each.player for each in attendees if each.rests} == bench(before) - playing(after)


def test_a_volunteer_is_the_last_to_be_brought_in(member):
    players = summoners(member.league, 12)
    night = nights.start_night(member, players)
    mark(member, night, players[0], volunteers=True)
    [before] = games.next_game(member, night).revisions
    mark(member, night, before.seating[0].player, has_left=True)
    assert bench(repairs.repair(member, night, "redraw")) == {players[0]}


def test_an_offer_that_no_longer_stands_is_refused(member):
    night = nights.start_night(member, summoners(member.league, 12))
    [before] = games.next_game(member, night).revisions
    mark(member, night, before.seating[0].player, has_left=True)
    seen = offers(member, night)[0]
    mark(member, night, before.seating[1].player, has_left=True)
    with pytest.raises(ValidationError, match="Look again"):
        repairs.repair(member, night, seen.kind, seen.token)


def test_nine_cannot_mend_a_lineup_but_can_skip_it_and_play_on(member):
    players = summoners(member.league, 10)
    night = nights.start_night(member, players)
    game = games.next_game(member, night)
    mark(member, night, players[0], has_left=True)
    with pytest.raises(ValidationError, match="Too few"):
        repairs.repair(member, night, "repair")
    games.skip(member, night, game.number)
    assert len(playing(play(member, night))) == 8


def test_the_second_lobby_is_mended_from_the_shared_bench(member):
    night = nights.start_night(member, summoners(member.league, 21))
    one, other = games.next_game(member, night).revisions
    mark(member, night, other.seating[0].player, has_left=True)
    assert bench(one) < playing(repairs.repair(member, night, "repair"))
    assert not any(each.rests for each in Overview(member, Evening(night)).attendees)
