from random import Random

import pytest

from rosters.models import Player
from rosters.players.services.players import add_player, update_player
from rosters.players.services.ratings import rate_players
from squads.common.facts import league_facts
from squads.engine.lineups import calibrated
from squads.engine.prediction import replay
from squads.results import strengths
from squads.results.learning import league_learning
from squads.results.services import recording
from tests.squads.results.scenes import add_players, play, publish_teams, seat_in


def test_without_results_the_facts_are_those_of_rank_alone(league, players, django_assert_num_queries):
    facts = league_facts(league)
    with django_assert_num_queries(1):
        assert strengths.learned_facts(league) is facts


def test_line_ups_and_charts_agree_on_what_was_learned(league, member, players):
    winner, loser = players[0], players[5]
    games = [play(member, [winner], [loser], hour=hour) for hour in range(3)]
    facts = strengths.learned_facts(league)
    assert facts[winner.pk].learned > 0 > facts[loser.pk].learned
    assert facts[players[1].pk].learned_sd is None
    start, *_, before_last, last = strengths.strength_over_time(league, winner.pk)
    assert start.value == pytest.approx(calibrated.strength(league_facts(league)[winner.pk]))
    assert last.value == pytest.approx(calibrated.strength(facts[winner.pk]))
    assert last.margin < start.margin
    change = strengths.strength_changes(league, [games[-1].pk])[winner.pk]
    assert change == pytest.approx(last.value - before_last.value)


def test_the_replay_is_repeated_only_when_games_or_priors_change(league, member, players):
    play(member, players[:2], players[2:4])
    first = league_learning(league).replay
    add_player(league, "Gus", is_guest=True, entered_rank=2000)
    update_player(players[0], name="Anna")
    assert league_learning(league).replay is first
    update_player(players[0], entered_rank=100)
    assert league_learning(league).replay.odds[0] < first.odds[0]


def test_identical_teams_are_even_and_odds_add_up(league, member, players):
    twins = [add_player(league, name, entered_rank=900).pk for name in ("Gus", "Hal")]
    play(member, players[:2], players[2:4])
    assert strengths.draw_odds(league, twins[:1], twins[1:]) == 0.5
    weak, strong = [players[0].pk], [players[5].pk]
    assert strengths.draw_odds(league, weak, strong) == pytest.approx(1 - strengths.draw_odds(league, strong, weak))
    assert strengths.draw_odds(league, weak, strong) < 0.4


def test_published_odds_come_before_worked_out_ones(league, member, players):
    by_hand = play(member, players[:3], players[3:])
    tapped = recording.record_on_sheet(member, publish_teams(member, [players[:3], players[3:]], odds=0.6), 0)
    odds = strengths.pregame_odds(league)
    assert odds[by_hand.pk] < 0.4
    assert odds[tapped.pk] == 0.6


def test_a_rated_league_draws_by_learned_ratings_unless_it_chooses_not_to(club, admin):
    admin = seat_in(club, admin)
    ana, ben, cy, dee, *_ = add_players(club)
    rate_players(admin, {ana: 4, ben: 6, cy: 5})
    play(admin, [ana, dee], [ben])
    club.draw_by_learned = False
    assert strengths.draw_ratings(club) == {ana.pk: 4, ben.pk: 6, cy.pk: 5}
    club.draw_by_learned = True
    club.touch()
    learned = strengths.draw_ratings(club)
    assert learned.keys() == {ana.pk, ben.pk, cy.pk, dee.pk}
    assert 4 < learned[ana.pk] < learned[cy.pk] == 5 < learned[ben.pk] < 6


def test_an_erased_players_games_still_count_for_the_others(league, member, players):
    play(member, players[:1], players[1:2])
    Player.objects.filter(pk=players[1].pk).update(is_erased=True)
    league.touch()
    facts = strengths.learned_facts(league)
    assert players[1].pk not in facts
    assert facts[players[0].pk].learned > 0


def test_learning_game_by_game_equals_one_replay(league, member, players):
    random = Random(1)
    for hour in range(60):
        playing = random.sample(players, 4)
        play(member, playing[:2], playing[2:], random.randrange(2), hour=hour)
        learning = league_learning(league)
    assert learning.replay == replay(learning.games, learning.priors, sided=True)
