from rosters.derived import per_league
from rosters.models import League
from rosters.services.players import add_player


def test_a_value_is_kept_until_the_league_changes(league, django_assert_num_queries):
    count = per_league(lambda league: league.players.count())
    assert count(league) == 0
    with django_assert_num_queries(0):
        assert count(league) == 0

    add_player(League.objects.get(pk=league.pk), "Ann")
    assert count(League.objects.get(pk=league.pk)) == 1
