"""Which Riot accounts belong to which players. Nothing here calls Riot: the next sync looks new accounts up."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from riot_sync.models import Account, AccountLink, Match, Participation, Profile
from riot_sync.profiles import rebuild_profiles
from riot_sync.riot_ids import RiotId, parse_riot_id
from rosters.models import League, Player

MAX_ACCOUNTS_A_PLAYER = 10
DEMO_PROBLEM = "A demo league never calls Riot, so this account stays empty."


def players_by_riot_id(league: League) -> dict[str, Player]:
    """Keyed by `RiotId.key`, which ignores case."""
    links = league.account_links.select_related("player", "account").defer("account__latest_codes")
    return {link.account.lookup_key: link.player for link in links}


def players_with_riot_id(league: League, riot_id: RiotId | str) -> QuerySet[Player]:
    key = parse_riot_id(str(riot_id)).key
    return league.players.filter(pk__in=league.account_links.filter(account__lookup_key=key).values("player"))


@transaction.atomic
def link_account(player: Player, riot_id: RiotId | str) -> AccountLink:
    league, wanted = player.league, parse_riot_id(str(riot_id))
    if not league.is_lol:
        raise ValidationError("Only a League of Legends league has Riot accounts.")
    league.lock()
    if link := league.account_links.filter(account__lookup_key=wanted.key).first():
        if link.player_id != player.pk:
            raise ValidationError(f"{link.account} already belongs to {link.player} in this league.")
        return link
    require_room(player, 1)
    account = find_or_add_account(league, wanted)
    link = league.account_links.create(player=player, account=account)
    # A history that the site already has may hold games with the league's other players.
    rebuild_profiles(league, None if account.participations.exists() else [player])
    return link


def require_room(player: Player, newcomers: int) -> None:
    if player.account_links.count() + newcomers > MAX_ACCOUNTS_A_PLAYER:
        raise ValidationError(f"A player can have {MAX_ACCOUNTS_A_PLAYER} Riot accounts at most.")


def find_or_add_account(league: League, riot_id: RiotId) -> Account:
    # The lock keeps `forget_untracked` off the account until it is linked.
    known = Account.objects.select_for_update(no_key=True).filter(lookup_key=riot_id.key, is_demo=False)
    if not league.is_demo and (account := known.last()):
        return account
    account = Account(is_demo=league.is_demo, problem=DEMO_PROBLEM if league.is_demo else "")
    account.spell(riot_id)
    account.save()
    return account


@transaction.atomic
def unlink_account(player: Player, account: Account) -> None:
    player.league.lock()
    player.account_links.filter(account=account).delete()
    Profile.objects.filter(player=player).delete()  # its news may be that account's
    rebuild_profiles(player.league)
    forget_untracked()


@transaction.atomic
def move_accounts(from_player: Player, to_player: Player) -> None:
    if from_player.league_id != to_player.league_id:
        raise ValidationError("Accounts can only move between players of one league.")
    to_player.league.lock()
    require_room(to_player, from_player.account_links.count())
    from_player.account_links.update(player=to_player)
    Profile.objects.filter(player=from_player).delete()
    rebuild_profiles(to_player.league)


def forget_untracked() -> None:
    """Delete the accounts that no league tracks, and the matches that only they played in."""
    untracked = Account.objects.filter(~Exists(AccountLink.objects.filter(account=OuterRef("pk"))))
    if not untracked.exists():
        return
    with transaction.atomic():
        ids = list(untracked.select_for_update(skip_locked=True).values_list("pk", flat=True))
        theirs = Participation.objects.filter(account__in=ids)
        others = Participation.objects.filter(match=OuterRef("pk")).exclude(account__in=ids)
        Match.objects.filter(~Exists(others), pk__in=theirs.values("match")).only("pk").delete()
        Account.objects.filter(pk__in=ids).delete()
