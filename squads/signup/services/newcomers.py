"""Someone who is not on the link's list asks to be added, and an admin answers."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from rosters.common import access
from rosters.files.cells import clean
from rosters.models import League, Membership, Player
from rosters.players.services.players import add_player, name_key, players_by_name, update_player
from squads.models import AnswerChange, Newcomer, NightPlan
from squads.signup.schedule import programme_of
from squads.signup.services.answers import answer

MAX_WAITING = 30


def waiting_newcomers(league: League) -> QuerySet[Newcomer]:
    return Newcomer.objects.filter(plan__league=league, player=None)


@transaction.atomic
def ask_to_be_added(plan: NightPlan, name: str) -> Newcomer:
    plan.league.lock()
    if not (name := clean(name)):
        raise ValidationError({"name": "Give your name."})
    known = players_by_name(plan.league).get(name_key(name))
    if known and not known.is_guest:
        raise ValidationError({"name": f"{known} is on the list. Tap that name, or add a surname if it is not you."})
    waiting = list(plan.newcomers.filter(player=None))
    if same := next((each for each in waiting if name_key(each.name) == name_key(name)), None):
        return same
    if len(waiting) >= MAX_WAITING:
        raise ValidationError("Too many people are waiting to be added. Ask the organiser directly.")
    return plan.newcomers.create(name=name)


@transaction.atomic
def admit(member: Membership, newcomer_id: int) -> Player:
    """They become a player, and are in for the next night. A guest of that name keeps their history."""
    newcomer = _waiting(member, newcomer_id)
    known = players_by_name(member.league).get(name_key(newcomer.name))
    player = update_player(known, is_guest=False) if known else add_player(member.league, newcomer.name)
    newcomer.player = player
    newcomer.save()
    if night := programme_of(newcomer.plan).upcoming:
        answer(night, player, True, via=AnswerChange.Via.SITE, by=member)
    return player


@transaction.atomic
def decline(member: Membership, newcomer_id: int) -> None:
    _waiting(member, newcomer_id).delete()


def _waiting(member: Membership, newcomer_id: int) -> Newcomer:
    access.require_level(member, access.ADMIN)
    member.league.lock()
    if newcomer := waiting_newcomers(member.league).filter(pk=newcomer_id).first():
        return newcomer
    raise ValidationError("That request has already been answered.")
