"""Deciding between a scoreboard and the result that it contradicts, and throwing a scoreboard away."""

from typing import assert_never

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import models, transaction

from rosters.common.seen import require_seen
from rosters.models import Membership
from squads.models import Scoreboard
from squads.results.figures import restamp
from squads.scoreboards.accounts import Accounts
from squads.scoreboards.entries import load_entries, store_entries
from squads.scoreboards.services.placing import Placer


class Ruling(models.TextChoices):
    CORRECT = "correct", "The scoreboard is right"
    SEPARATE = "separate", "They are two games"


@transaction.atomic
def settle(member: Membership, scoreboard: Scoreboard, ruling: str, seen: str | None = None) -> None:
    """`seen` is the stamp of the result that it contradicts."""
    league = member.league
    league.lock()
    entries = load_entries(league.scoreboards.filter(pk=scoreboard.pk))
    if not entries or (result := entries[0].scoreboard.contradicts) is None:
        raise ValidationError("This scoreboard contradicts no result. Someone may have just settled it.")
    require_seen(seen, result.stamp, f"Someone has just changed this game: “{result}”. Look at it again first.")
    (entry,), placer = entries, Placer(member, Accounts(league))
    match choice := Ruling(ruling):
        case Ruling.CORRECT if result.is_voided or league.scoreboards.filter(result=result).exists():
            placer.place(entries)  # That result is out of the way.
            return
        case Ruling.CORRECT:
            placer.overrule(entry, result)
        case Ruling.SEPARATE:
            placer.record_alone(entry)
        case _:
            assert_never(choice)
    store_entries(entries)
    restamp(league, [result.pk])


def may_discard(member: Membership, scoreboard: Scoreboard) -> bool:
    return scoreboard.result_id is None or member.is_admin or scoreboard.added_by_id == member.user_id


@transaction.atomic
def discard(member: Membership, scoreboard: Scoreboard, was_waiting: bool = False) -> None:
    """Its result stays. `was_waiting` says that it counted for no game when the member saw it."""
    member.league.lock()
    if was_waiting and scoreboard.result_id:
        raise ValidationError(f"Someone has just settled this game: “{scoreboard.result}”. Its scoreboard stays.")
    if not may_discard(member, scoreboard):
        raise PermissionDenied("Only an admin, or whoever added it, can remove a game’s scoreboard.")
    scoreboard.delete()
    restamp(member.league, [scoreboard.result_id] if scoreboard.result_id else [])
