import pytest
from django.core.exceptions import ValidationError

from riot_sync import demo
from riot_sync.accounts import correct_account, forget_untracked, link_account, move_accounts, unlink_account
from riot_sync.models import Account, Match, RankChange
from riot_sync.tasks import tick
from rosters.players.services.players import add_player
from tests.conftest import api_of, browser_of
from tests.riot_sync.conftest import ARAM, ODD, profile_of, synced, track


def test_an_account_has_one_player_in_a_league_but_may_be_in_many(league, outsider):
    [ann] = track(league, "Änn#EUW")
    [stranger] = track(outsider.league, "änn#euw")

    with pytest.raises(ValidationError, match="already belongs to Änn#EUW"):
        link_account(add_player(league, "Bo"), "ÄNN#EUW")

    assert ann.account_links.get().account == stranger.account_links.get().account
    assert link_account(ann, "äNN #euw") == ann.account_links.get()
    assert profile_of(ann).is_provisional


def test_accounts_pool_their_games_and_unlinking_undoes_it(league):
    demo.populate(league)
    main, second, duo = (league.players.get(name=name) for name in ("Sir Feedalot", "Wardrobe", "Kitewright"))
    alone, other = profile_of(main), profile_of(second)
    account = second.account_links.get().account

    move_accounts(second, main)

    assert profile_of(main).stats.games == alone.stats.games + other.stats.games
    assert profile_of(main).solo_label == other.solo_label
    assert profile_of(second).stats.games == 0
    assert profile_of(duo).details.partnerships[0].partner_id == main.pk
    duo_stats = profile_of(duo).stats

    unlink_account(main, account)

    assert (profile_of(main).stats, profile_of(main).solo_label) == (alone.stats, alone.solo_label)
    assert (profile_of(duo).stats, profile_of(duo).details.partnerships) == (duo_stats, [])
    assert not Account.objects.filter(pk=account.pk).exists()
    assert not Match.objects.filter(participations=None).exists()


def test_a_deleted_league_leaves_only_what_others_track(league, outsider):
    demo.populate(league)
    track(outsider.league, "Moonquill#DEMO")

    league.delete()
    forget_untracked()

    assert not Account.objects.get().is_demo
    assert not Match.objects.exists()
    assert not RankChange.objects.exists()


@pytest.mark.parametrize(
    ("name", "others", "new_name"),
    [
        ("Astr", [], "Aster"),
        ("astr#sg2", [], "Aster#SG2"),
        ("Astr", ["aster"], "Aster#SG2"),
        ("Astr", ["Aster", "Aster#SG2"], "Astr"),
        ("Our captain", [], "Our captain"),
    ],
)
def test_a_correction_takes_along_a_name_that_came_from_the_riot_id(league, name, others, new_name):
    player, *_ = (add_player(league, each) for each in (name, *others))
    mistyped = link_account(player, "Astr#SG2").account
    link_account(player, "Smurf#SG2")

    correct_account(player, mistyped, "Aster#SG2")

    assert league.players.get(pk=player.pk).name == new_name
    assert [link.account.riot_id for link in player.account_links.all()] == ["Aster#SG2", "Smurf#SG2"]
    assert not Account.objects.filter(pk=mistyped.pk).exists()


def test_a_correction_drops_the_wrong_games_and_leaves_other_leagues_alone(league, outsider, riot):
    [ours], [theirs] = track(league, ODD), track(outsider.league, ODD)
    synced(league)
    synced(outsider.league)

    correct_account(ours, Account.objects.get(), ARAM)

    assert (profile_of(ours).stats.games, profile_of(theirs).stats.games) == (0, 47)
    assert theirs.account_links.get().account.riot_id == ODD
    tick()
    assert league.syncs.open().exists()


def test_a_riot_id_is_corrected_on_the_page_and_by_rest(league, admin):
    player, _ = track(league, "Astr#SG2", "Birch#SG2")

    def path():
        return f"{player.get_absolute_url()}accounts/{player.account_links.get().account_id}/"

    refused = browser_of(admin).post(f"{path()}edit/", {"riot_id": "birch#sg2"})
    assert "already belongs to Birch#SG2" in refused.text
    assert 'value="birch#sg2"' in refused.text
    assert "is now Aste#SG2" in browser_of(admin).post(f"{path()}edit/", {"riot_id": "Aste#SG2"}, follow=True).text

    assert api_of(admin).patch(f"/api/v1{path()}", {"riot_id": "no tag"}).status_code == 400
    assert api_of(admin).patch(f"/api/v1{path()}", {"riot_id": "Aster#SG2"}).json()["riot_id"] == "Aster#SG2"
    assert league.players.get(pk=player.pk).name == "Aster#SG2"


def test_clash_and_ranked_5s_count_only_when_chosen(league, owner):
    assert league.queues == [400, 420, 440, 490]
    assert api_of(owner).patch("/api/v1/leagues/rift/", {"queues": [700, 710]}).json()["queues"] == [700, 710]
