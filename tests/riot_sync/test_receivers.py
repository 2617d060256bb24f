from riot_sync import demo
from riot_sync.models import Participation, Profile
from rosters.leagues.services.leagues import update_league
from rosters.models.leagues import Queue


def games_in_profiles():
    return sum(profile.stats.games for profile in Profile.objects.all())


def test_profiles_follow_the_leagues_queues(league):
    demo.populate(league)
    before = games_in_profiles()

    update_league(league, queues=[Queue.SOLO])

    assert 0 < games_in_profiles() == Participation.objects.filter(queue=Queue.SOLO, can_count=True).count() < before
