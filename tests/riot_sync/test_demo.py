from riot_sync import demo
from riot_sync.history import counted_games, rank_history
from riot_sync.models import Profile


def test_the_demo_has_a_varied_cast(league):
    demo.populate(league)

    profiles = {profile.player.name: profile for profile in Profile.objects.all()}
    assert len(profiles) == 15
    assert profiles["Moonquill"].solo_label.startswith("Master")
    assert profiles["Sir Feedalot"].solo_label.startswith("Iron")
    assert profiles["New Sprout"].rank is None
    assert profiles["New Sprout"].stats.games < 10
    assert profiles["Kitewright"].stats.streak >= 6
    assert profiles["Late Gank"].stats.streak <= -5
    assert profiles["Anvil Annie"].details.champions[0].name == "Ornn"
    assert profiles["Kitewright"].details.partnerships[0].partner_id == profiles["Wardrobe"].pk
    assert sum(bool(profile.changes) for profile in profiles.values()) == 6
    assert rank_history(profiles["Moonquill"].player)[-1][1] == profiles["Moonquill"].rank
    for profile in profiles.values():
        assert counted_games(profile.player, profile.queues, up_to=profile.archive_mark).count() == profile.stats.games
        assert not profile.is_provisional
