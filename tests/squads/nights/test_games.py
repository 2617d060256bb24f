from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection

from rosters.groups.services.rules import add_rule
from rosters.models import Membership
from squads.draws.revisions import summary_for
from squads.lineups.services import swap_seats
from squads.models import Night, TeamSheet
from squads.nights.evening import Evening
from squads.nights.overview import Overview
from squads.nights.services import games as rounds
from squads.nights.services import nights
from squads.profiles.services.erasing import erase_player
from squads.results.services.recording import record_on_sheet
from tests.conftest import patiently
from tests.squads.nights.helpers import bench, in_club, mark, play, playing, rated, summoners, teams

MODELS = pytest.mark.parametrize("model", ["calibrated", "classic"])


def night_of(member, count, model="calibrated", **details):
    member.league.model = model
    member.league.save(update_fields=["model"])
    players = summoners(member.league, count, **details)
    return nights.start_night(member, players), players


def after_a_restart(member, night):
    """Nothing in memory is carried over."""
    member = Membership.objects.get(pk=member.pk)
    member.league.touch()
    return member, member.league.nights.get(pk=night.pk)


@MODELS
def test_ten_who_play_any_role_fill_each_role_once_a_side(member, model):
    night, players = night_of(member, 10, model, main_role="")
    revision = play(member, night)
    assert playing(revision) == set(players)
    assert [[seat.role for seat in team] for team in revision.teams] == [["TOP", "JUNGLE", "MID", "BOT", "SUPPORT"]] * 2


@MODELS
def test_with_no_support_player_two_are_autofilled_and_the_seat_goes_round(member, model):
    players = summoners(member.league, 10, main_role="MID", offered_roles=["TOP", "JUNGLE", "BOT"])
    member.league.model = model
    member.league.save(update_fields=["model"])
    night = nights.start_night(member, players)
    games = [play(member, night) for _ in range(5)]
    assert [(each["kind"], each["role"]) for each in games[0].outcome["compromises"]] == [("autofill", "SUPPORT")] * 2
    assert {team[4].player for game in games for team in game.teams} == set(players)


@MODELS
def test_a_seat_that_everyone_refuses_goes_round_across_restarts(member, model):
    night, players = night_of(member, 10, model, main_role="MID", refused_roles=["SUPPORT"])
    supports = Counter()
    for _ in range(5):
        member, night = after_a_restart(member, night)
        supports.update(team[4].player for team in play(member, night).teams)
    assert supports == dict.fromkeys(players, 1)


def test_eight_people_three_a_side_each_sit_out_once_in_four_rounds(club, admin):
    host = in_club(club, admin)
    players = rated(host, range(1, 9))
    night = nights.start_night(host, players, team_size=3)
    assert Counter(player for _ in range(4) for player in bench(play(host, night))) == dict.fromkeys(players, 1)


def test_an_eleventh_who_arrives_after_the_draw_waits_and_then_plays(member):
    *ten, late = summoners(member.league, 11)
    night = nights.start_night(member, ten)
    first = rounds.next_game(member, night).revisions
    nights.check_in(member, night, [late])
    assert rounds.next_game(member, night).revisions == list(first)
    assert Overview(member, Evening(night)).sitting_out == [late]
    play(member, night)
    assert late in playing(play(member, night))


@pytest.mark.parametrize("count", [13, 19, 23])
def test_everyone_sits_out_once_before_anyone_does_twice_as_the_page_foretold(member, count):
    night, players = night_of(member, count)
    rests = dict.fromkeys(players, 0)
    for _ in range(5):
        foretold = Overview(member, Evening(night)).next_bench
        resting = bench(play(member, night))
        assert set(foretold.sure) <= resting <= {*foretold.sure, *foretold.either}
        rests.update({player: rests[player] + 1 for player in resting})
        assert max(rests.values()) - min(rests.values()) <= 1


def test_the_same_night_so_far_gives_the_same_next_game(member):
    night, players = night_of(member, 19)
    first = teams(rounds.next_game(member, night).revisions[0])
    nights.cancel(member, night)
    assert teams(rounds.next_game(member, nights.start_night(member, players[::-1])).revisions[0]) == first


@MODELS
def test_ten_get_a_fresh_split_every_game(member, model):
    night, players = night_of(member, 10, model)
    splits = set()
    for game in range(4):
        [made] = rounds.next_game(member, night).revisions
        # One player wins and loses in turn, on whichever side: the next teams depend on who has won.
        record_on_sheet(member, made, (game + (players[0] in teams(made)[0])) % 2)
        splits.add(frozenset(map(frozenset, teams(made))))
    assert len(splits) == 4


def test_a_swap_by_hand_counts_in_the_rotation(member):
    night, _ = night_of(member, 11)
    [made] = rounds.next_game(member, night).revisions
    swap_seats(member, made.sheet, None, 0, 10)
    play(member, night)
    either = Overview(member, Evening(night)).next_bench.either
    assert made.seating[10].player in either
    assert made.seating[0].player not in either


def test_a_skipped_game_is_nobodys_turn_and_a_volunteer_still_rests(member):
    night, players = night_of(member, 11)
    mark(member, night, players[3], volunteers=True)
    skipped = rounds.next_game(member, night)
    rounds.skip(member, night, skipped.number)
    assert not any(each.rests for each in Overview(member, Evening(night)).attendees)

    [second] = rounds.next_game(member, night).revisions
    rounds.skip(member, night, skipped.number)
    assert play(member, night) == second
    assert bench(second) == {players[3]}
    assert set(map(frozenset, teams(second))) != set(map(frozenset, teams(skipped.revisions[0])))
    with pytest.raises(ValidationError, match="has been played"):
        rounds.skip(member, night, 2)


@pytest.mark.parametrize("count", [7, 11])
def test_same_teams_swap_sides(member, count):
    night, _ = night_of(member, count)
    first = play(member, night)
    second = rounds.rematch(member, night).revisions[0]
    assert (teams(second), bench(second)) == (teams(first)[::-1], bench(first))
    record_on_sheet(member, second, 0)
    mark(member, night, teams(first)[0][0], has_left=True)
    with pytest.raises(ValidationError, match="still here"):
        rounds.rematch(member, night)


def test_a_volunteer_who_plays_a_rematch_sits_out_the_game_after(member):
    night, _ = night_of(member, 11)
    volunteer = teams(play(member, night))[0][0]
    mark(member, night, volunteer, volunteers=True)
    rounds.rematch(member, night)
    assert Overview(member, Evening(night)).next_bench.sure == [volunteer]


def test_a_draws_rematch_says_so(member):
    night, _ = night_of(member, 6)
    play(member, night)
    summary = summary_for(member, rounds.rematch(member, night).revisions[0])
    assert (summary["verdict"], summary["by_hand"]) == ("The same teams as last game.", False)


def test_fewer_than_ten_get_equal_teams_without_roles(member):
    night, _ = night_of(member, 7)
    revision = play(member, night)
    assert revision.sheet.kind == TeamSheet.Kind.DRAW
    assert (list(map(len, revision.teams)), len(revision.bench)) == ([3, 3], 1)


def test_without_a_team_size_all_but_volunteers_play(club, admin):
    host = in_club(club, admin)
    players = rated(host, range(1, 9))
    night = nights.start_night(host, players)
    mark(host, night, players[0], volunteers=True)
    assert bench(play(host, night)) == {players[0]}
    assert sorted(map(len, play(host, night).teams)) == [4, 4]


def test_without_a_team_size_there_is_one_lobby_however_many_rest(club, admin):
    host = in_club(club, admin)
    players = rated(host, range(1, 21))
    night = nights.start_night(host, players)
    for player in players[:10]:
        mark(host, night, player, volunteers=True)
    assert bench(play(host, night)) == set(players[:10])


def test_twenty_three_play_in_two_lobbies_and_the_round_waits_for_both(member):
    night, players = night_of(member, 23)
    add_rule(member.league, "together", players[:2])
    for player in players[-3:]:
        mark(member, night, player, volunteers=True)
    one, other = rounds.next_game(member, night).revisions
    assert playing(one) | playing(other) == set(players[:20])
    assert any(set(players[:2]) <= set(team) for team in teams(one) + teams(other))
    record_on_sheet(member, one, 0)
    assert rounds.next_game(member, night).revisions == [one, other]


def test_lobbies_can_be_grouped_by_strength_or_turned_off(club, admin, member):
    host = in_club(club, admin)
    players = rated(host, range(1, 21))
    night = nights.start_night(host, players, team_size=5, lobbies="grouped")
    assert playing(play(host, night)) == set(players[10:])
    nights.set_format(host, night, lobbies="single")
    assert len(rounds.next_game(host, night).revisions) == 1
    with pytest.raises(ValidationError, match="only an admin"):
        nights.set_format(in_club(club, member), night, lobbies="grouped")


def test_an_erased_player_has_left(member):
    night, players = night_of(member, 11)
    play(member, night)
    erase_player(players[0])
    assert playing(play(member, night)) == set(players[1:])


def test_cancelling_keeps_results_and_ends_play(member, admin):
    night, _ = night_of(admin, 10)
    play(member, night)
    with pytest.raises(PermissionDenied):
        nights.cancel(member, night)
    nights.cancel(admin, night)
    assert member.league.results.standing().count() == 1
    with pytest.raises(ValidationError, match="cancelled"):
        rounds.next_game(member, night)


@pytest.mark.django_db(transaction=True)
def test_admins_acting_at_once_make_one_game_and_lose_no_result(owner, admin):
    night, _ = night_of(owner, 13)
    first = rounds.next_game(owner, night).revisions[0]
    together = Barrier(4)

    def record_and_go_on(pk):
        try:
            member = Membership.objects.get(pk=pk)
            together.wait()
            record_on_sheet(member, member.league.sheets.get(pk=first.sheet_id).latest, 1, after=0)
            return patiently(rounds.next_game, member, member.league.nights.get()).revisions[0].pk
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(record_and_go_on, [owner.pk, admin.pk] * 2))) == 1
    assert (Night.objects.get().rounds.count(), TeamSheet.objects.count()) == (2, 2)
    assert owner.league.results.get().winner == 1
