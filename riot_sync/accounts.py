"""Which Riot accounts belong to which players. Nothing here calls Riot: the next sync looks new accounts up."""

from collections import Counter
from collections.abc import Collection, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from riot_sync.models import Account, AccountLink, Match, Participation, Profile
from riot_sync.profiles import rebuild_profiles
from riot_sync.riot_ids import RiotId, parse_riot_id
from rosters.models import League, Player
from rosters.players.services.players import name_key, players_by_name, update_player

MAX_ACCOUNTS_A_PLAYER = 10
MAX_LINKS_AT_A_TIME = 1000
DEMO_PROBLEM = "A demo league never calls Riot, so this account stays empty."


def players_by_riot_id(league: League) -> dict[str, Player]:
    """Keyed by `RiotId.key`, which ignores case."""
    links = league.account_links.select_related("player", "account").defer("account__latest_codes")
    return {link.account.lookup_key: link.player for link in links}


@transaction.atomic
def link_accounts(league: League, wanted: Sequence[tuple[Player, RiotId]], field: str = "riot_ids") -> set[int]:
    """Many links for one rebuild of the profiles. Returns the ids of the players who gained an account."""
    if not league.is_lol:
        raise ValidationError("Only a League of Legends league has Riot accounts.")
    if len(wanted) > MAX_LINKS_AT_A_TIME:
        raise ValidationError(f"Add {MAX_LINKS_AT_A_TIME:,} Riot IDs at most at a time.")
    league.lock()
    owners, new = players_by_riot_id(league), {}
    for player, riot_id in wanted:
        if riot_id.key not in owners:
            owners[riot_id.key] = new[riot_id] = player
        elif owners[riot_id.key] != player:
            raise ValidationError({field: f"{riot_id} already belongs to {owners[riot_id.key]} in this league."})
    gains = Counter(new.values())
    for player, count in gains.items():
        require_room(player, count)
    if new:
        accounts = find_or_add_accounts(league, new.keys())
        AccountLink.objects.bulk_create(
            AccountLink(league=league, player=player, account=accounts[riot_id.key]) for riot_id, player in new.items()
        )
        # A history that the site already has may hold games with the league's other players.
        has_history = Participation.objects.filter(account__in=accounts.values()).exists()
        rebuild_profiles(league, None if has_history else gains)
    return {player.pk for player in gains}


@transaction.atomic
def link_account(player: Player, riot_id: RiotId | str) -> AccountLink:
    wanted = parse_riot_id(str(riot_id))
    link_accounts(player.league, [(player, wanted)], field="riot_id")
    return player.account_links.filter(account__lookup_key=wanted.key).latest("pk")


@transaction.atomic
def set_accounts(player: Player, riot_ids: Sequence[RiotId]) -> None:
    player.league.lock()
    wanted = {riot_id.key for riot_id in riot_ids}
    for link in player.account_links.select_related("account").exclude(account__lookup_key__in=wanted):
        unlink_account(player, link.account)
    link_accounts(player.league, [(player, riot_id) for riot_id in riot_ids])


@transaction.atomic
def correct_account(player: Player, account: Account, riot_id: RiotId | str) -> Account:
    """Put another Riot ID in a mistyped one's place. Other leagues that track the old one keep it."""
    wanted, league = parse_riot_id(str(riot_id)), player.league
    league.lock()
    link = player.account_links.filter(account=account).first()
    if link is None:
        raise ValidationError(f"{account} is no longer one of {player}'s accounts.")
    if wanted.key != account.lookup_key:
        if owner := players_by_riot_id(league).get(wanted.key):
            raise ValidationError({"riot_id": f"{wanted} already belongs to {owner} in this league."})
        # Its date is what tells the schedule that there is an account to look up.
        link.account, link.created_at = find_or_add_accounts(league, [wanted])[wanted.key], timezone.now()
        link.save(update_fields=["account", "created_at"])
        after_losing_an_account(player)
    follow_riot_id(player, account, wanted)
    return link.account


def follow_riot_id(player: Player, old: Account, new: RiotId) -> None:
    """A name that came from the old Riot ID now comes from the new one. As in a paste, a namesake gets the whole ID."""
    player.refresh_from_db(fields=["name"])
    if name_key(player.name) not in (name_key(old.game_name), name_key(old.riot_id)):
        return
    players = players_by_name(player.league)
    names = [new.name, str(new)] if name_key(player.name) == name_key(old.game_name) else [str(new)]
    if free := [name for name in names if players.get(name_key(name), player) == player]:
        update_player(player, name=free[0])


def require_room(player: Player, newcomers: int) -> None:
    if player.account_links.count() + newcomers > MAX_ACCOUNTS_A_PLAYER:
        raise ValidationError(f"A player can have {MAX_ACCOUNTS_A_PLAYER} Riot accounts at most.")


def find_or_add_accounts(league: League, riot_ids: Collection[RiotId]) -> dict[str, Account]:
    """Keyed by `RiotId.key`. A demo league shares no account with any other."""
    # The lock keeps `forget_untracked` off the accounts until they are linked.
    shared = Account.objects.select_for_update(no_key=True).filter(is_demo=False)
    known = [] if league.is_demo else shared.filter(lookup_key__in=[riot_id.key for riot_id in riot_ids])
    accounts = {account.lookup_key: account for account in known}
    added = Account.objects.bulk_create(
        Account(is_demo=league.is_demo, problem=DEMO_PROBLEM if league.is_demo else "", **Account.spelling(riot_id))
        for riot_id in riot_ids
        if riot_id.key not in accounts
    )
    return accounts | {account.lookup_key: account for account in added}


@transaction.atomic
def unlink_account(player: Player, account: Account) -> None:
    player.league.lock()
    player.account_links.filter(account=account).delete()
    after_losing_an_account(player)


def after_losing_an_account(player: Player) -> None:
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
    """Delete the accounts that no league tracks, and the matches that no tracked account played in."""
    untracked = Account.objects.filter(~Exists(AccountLink.objects.filter(account=OuterRef("pk"))))
    if not untracked.exists():
        return
    with transaction.atomic():
        ids = list(untracked.select_for_update(skip_locked=True).values_list("pk", flat=True))
        Account.objects.filter(pk__in=ids).delete()
        # Those that a sync had stored but not yet seated go too, as do those that Riot would not give out.
        unseated = Match.objects.filter(~Exists(Participation.objects.filter(match=OuterRef("pk")))).only("pk")
        list(unseated.select_for_update())  # after this, another league's sync cannot seat anyone in them
        unseated.delete()
