from rosters.common.caching import league_players, per_league
from rosters.models import League
from rosters.players.services.players import add_player


def test_a_value_is_kept_until_the_league_changes(league, django_assert_num_queries):
    count = per_league(lambda league: league.players.count())
    assert count(league) == 0
    with django_assert_num_queries(0):
        assert count(league) == 0

    add_player(League.objects.get(pk=league.pk), "Ann")
    assert count(League.objects.get(pk=league.pk)) == 1


def test_a_result_keeps_the_players_but_never_hides_a_change_to_them(league):
    players, version = league_players(league), league.version
    league.touch_results()
    assert league.version != version
    assert league_players(league) is players

    add_player(League.objects.get(pk=league.pk), "Ann")
    league.touch_results()
    assert [player.name for player in league_players(league)] == ["Ann"]
