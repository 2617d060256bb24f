from typing import Any

from django.core.exceptions import ValidationError
from django.dispatch import receiver

from riot_sync.accounts import link_accounts, players_by_riot_id
from riot_sync.profiles import rebuild_profiles
from riot_sync.riot_ids import parse_riot_id
from riot_sync.syncs import sync_if_possible
from rosters.leagues.signals import claim_approved, claim_made, league_changed
from rosters.models import League, PlayerClaim


@receiver(league_changed)
def recount_games(league: League, fields: set[str], **kwargs: Any) -> None:
    """A profile counts only the games of the league's queues."""
    if "queues" in fields:
        rebuild_profiles(league)


@receiver(league_changed)
def reach_further(league: League, fields: set[str], **kwargs: Any) -> None:
    if fields & {"queues", "history_depth", "reads_tournament_games"}:
        sync_if_possible(league)


@receiver(claim_made)
def check_claimed_account(claim: PlayerClaim, **kwargs: Any) -> None:
    """The member can mend a wrong Riot ID, which the admin who approves it could not."""
    if not claim.riot_id:
        return
    try:
        riot_id = parse_riot_id(claim.riot_id)
    except ValidationError as error:
        raise ValidationError({"riot_id": error.messages}) from error
    owner = players_by_riot_id(claim.membership.league).get(riot_id.key)
    if owner and owner != claim.player:
        raise ValidationError({"riot_id": f"{riot_id} already belongs to {owner} in this league."})


@receiver(claim_approved)
def link_claimed_account(claim: PlayerClaim, **kwargs: Any) -> None:
    league = claim.membership.league
    if claim.player and claim.riot_id and link_accounts(league, [(claim.player, parse_riot_id(claim.riot_id))]):
        sync_if_possible(league)
