"""Voting, agreeing to be bragged about, and publishing the table."""

from django.core.exceptions import ValidationError
from django.db import transaction

from rosters.common.seen import require_seen
from rosters.models import League, Membership, Player
from squads.honours.votes import is_vote_closed
from squads.models import FigureConsent, PublicTable, Result


@transaction.atomic
def vote(member: Membership, result: Result, player: Player | None) -> None:
    """Cast or change the member's vote for the game's best player. None takes it back."""
    member.league.lock()
    played = set(result.appearances.values_list("player", flat=True))
    voter = member.player
    if voter is None or voter.pk not in played:
        raise ValidationError("Only those who played in a game can vote on it.")
    if result.is_voided:
        raise ValidationError("This game has been voided, so it takes no votes.")
    if is_vote_closed(result):
        raise ValidationError("The vote on this game closed when the league moved.")
    if player == voter:
        raise ValidationError({"player": "You cannot vote for yourself."})
    if player and player.pk not in played:
        raise ValidationError({"player": f"{player} did not play in this game."})
    result.votes.filter(voter=voter).delete()  # `league_polls` knows a changed vote by its new id.
    if player:
        result.votes.create(voter=voter, player=player)


def shares_figures(member: Membership) -> bool:
    return FigureConsent.objects.filter(player=member.player, user=member.user_id).exists()


@transaction.atomic
def set_consent(member: Membership, is_given: bool) -> None:
    """It takes no player, since nobody can agree for anybody else."""
    member.league.lock()
    if member.player is None:
        raise ValidationError("Say which player you are first.")
    if is_given:
        FigureConsent.objects.update_or_create(player=member.player, defaults={"user_id": member.user_id})
    else:
        FigureConsent.objects.filter(player=member.player).delete()


def public_table(league: League) -> PublicTable | None:
    return PublicTable.objects.filter(league=league).first()


@transaction.atomic
def publish_table(league: League, seen: str | None = None) -> PublicTable:
    """At a new link, which ends any earlier one."""
    unpublish_table(league, seen)
    return PublicTable.objects.create(league=league)


@transaction.atomic
def unpublish_table(league: League, seen: str | None = None) -> None:
    """`seen` is the token of the link that the page showed, if any."""
    league.lock()
    if table := public_table(league):
        require_seen(seen, table.token, "Someone has just published the table at another link. Look at it first.")
        table.delete()
