"""Fresh teams, the bench from week to week, positions, and the extra player."""

from collections import Counter
from itertools import combinations

import pytest

from rosters.groups.services.rules import add_rule
from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.lineups.stored import outcome_of
from squads.nights.evening import Evening
from squads.nights.services import games, nights
from tests.squads.nights.helpers import bench, in_club, page_of, play, playing, press, rated, summoners, tag, teams

RATINGS = [7.1, 6.4, 5.9, 8.2, 4.4, 6.8, 5.2, 7.7, 3.9, 6.1]


def openers(host, players, weeks, **choices):
    """Each week's first game. It gets no result, so that strengths stay as they are."""
    return [games.next_game(host, nights.start_night(host, players, **choices)).revisions[0] for _ in range(weeks)]


def splits(revisions):
    return {frozenset(map(frozenset, teams(each))) for each in revisions}


def squared_pairs(revisions):
    pairs = Counter(frozenset(pair) for each in revisions for team in teams(each) for pair in combinations(team, 2))
    return sum(count**2 for count in pairs.values())


def test_a_rated_night_is_fresh_unless_told_otherwise_and_says_what_that_cost(club, admin):
    host = in_club(club, admin)
    players = rated(host, RATINGS)
    plain, fresh = openers(host, players, 3, fresh=False), openers(host, players, 5)
    assert len({each.outcome["gap"] for each in plain}) == 1
    assert len(splits(fresh)) == 5
    assert not splits(fresh) & splits(plain)
    assert "Chosen for fresh team-mates, which cost" in page_of(admin, club.nights.first()).text


def test_line_ups_remember_team_mates_within_three_points_and_summon_does_not(member):
    players = summoners(member.league, 10, offered_roles=["TOP", "JUNGLE", "MID", "BOT", "SUPPORT"])
    summoned = make_lineup(member, players, Wishes())[0]
    fresh, plain = openers(member, players, 6), openers(member, players, 6, fresh=False)
    assert (len(splits(fresh)), len(splits(plain))) == (6, 1)
    assert squared_pairs(fresh) < 0.7 * squared_pairs(plain)
    assert all(abs(each.odds - 0.5) <= abs(summoned.odds - 0.5) + 0.03 for each in fresh)
    assert teams(make_lineup(member, players, Wishes())[0]) == teams(summoned)


def test_lopsided_line_ups_are_no_price_for_freshness(member):
    players = summoners(member.league, 10, entered_rank=400)
    member.league.players.filter(name__in=["Ann", "Flo"]).update(entered_rank=2800)
    member.league.touch()
    made = openers(member, players, 12)
    assert all(abs(each.odds - 0.5) <= abs(made[0].odds - 0.5) + 0.03 for each in made)


def test_a_seat_that_nobody_wants_goes_round_from_week_to_week(member):
    players = summoners(member.league, 10, main_role="MID", offered_roles=["TOP", "JUNGLE", "BOT"])
    made = openers(member, players, 5)
    assert all(outcome_of(each).seat_kinds[4] == "autofill" for each in made)
    assert max(Counter(team[4] for each in made for team in teams(each)).values()) == 1


@pytest.mark.parametrize("in_rift", [True, False])
def test_of_thirteen_whoever_has_sat_out_least_opens_on_the_bench(club, admin, in_rift):
    host = admin if in_rift else in_club(club, admin)
    players = summoners(host.league, 13) if in_rift else rated(host, range(1, 14))
    rests, opened = Counter(), Counter()
    for _ in range(5):
        night = nights.start_night(host, players, **({} if in_rift else {"team_size": 5}))
        first, second = play(host, night), play(host, night)
        assert max(rests[each] for each in bench(first)) <= min(rests[each] for each in playing(first))
        rests.update([*bench(first), *bench(second)])
        opened.update(bench(first))
        nights.finish(host, night)
    assert max(opened.values()) <= 2


def test_two_keepers_play_on_opposite_sides_until_it_is_their_turn_to_sit(club, admin, member):
    host = in_club(club, admin)
    players = rated(host, range(1, 15))
    keepers = set(players[:2])
    tag(club, keepers, "keeper")
    for _ in range(3):
        night = nights.start_night(host, players, team_size=5)
        for _ in range(3):
            [game] = games.next_game(host, night).revisions
            assert [len(keepers.intersection(team)) for team in teams(game)] == [1, 1]
            assert "has to sit out" not in page_of(admin, night).text
            play(host, night)
        assert keepers <= bench(games.next_game(host, night).revisions[0])
    assert "“spread #keeper evenly” is broken: someone it needs has to sit out" in page_of(admin, night).text
    assert "someone it needs has to sit out. An admin can see more" in page_of(member, night).text


def test_a_pair_who_are_kept_together_sit_out_together(club, admin):
    host = in_club(club, admin)
    players = rated(host, range(1, 9))
    add_rule(club, "together", players[:2])
    night = nights.start_night(host, players, team_size=3)
    benches = [bench(play(host, night)) for _ in range(4)]
    assert set(players[:2]) in benches
    assert set().union(*benches) == set(players)


def test_nine_five_and_four_split_as_nine_against_the_others_until_the_extra_player_rotates(club, admin):
    host = in_club(club, admin)
    nine, five, _ = players = rated(host, [9, 5, 4])
    night = nights.start_night(host, players)
    assert [nine] in teams(games.next_game(host, night).revisions[0])
    assert "Is the extra player on the pitch?" in page_of(admin, night).text
    assert "Is the extra player" not in press(admin, night, "night-extra-player", answer="rotates").text
    [again] = Evening(night).revisions
    assert (again.number, [five] in teams(again)) == (2, True)
    assert not play(host, night).results.get().on_pitch


def test_seven_equals_on_the_pitch_are_likelier_to_beat_six_whoever_runs_the_night(club, admin, member):
    players = rated(in_club(club, admin), [5] * 13)
    host = in_club(club, member)
    night = nights.start_night(host, players)
    [game] = games.next_game(host, night).revisions
    press(member, night, "night-extra-player", answer="pitch")
    assert Evening(night).revisions == [game]
    assert (game.odds if len(game.teams[0]) == 7 else 1 - game.odds) > 0.55
    assert play(host, night).results.get().on_pitch


def test_even_teams_ask_nothing(club, admin):
    host = in_club(club, admin)
    night = nights.start_night(host, rated(host, range(1, 12)), team_size=5)
    games.next_game(host, night)
    assert "extra player" not in page_of(admin, night).text
