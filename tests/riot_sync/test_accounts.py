import pytest
from django.core.exceptions import ValidationError

from riot_sync import demo
from riot_sync.accounts import forget_untracked, link_account, move_accounts, unlink_account
from riot_sync.models import Account, Match, RankChange
from rosters.players.services.players import add_player
from tests.riot_sync.conftest import profile_of, track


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
