from collections.abc import Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction

from rosters.models import Membership, Player
from squads.engine.lineups.lobby import PLAYERS, TEAM_SIZE, Seating
from squads.lineups.planning import Planner, Wishes
from squads.lineups.publishing import publish_lineup
from squads.lineups.stored import inputs_of, outcome_of
from squads.models import Revision, TeamSheet
from squads.sheets.services import open_for_change


def make_lineup(member: Membership, players: Sequence[Player], wishes: Wishes) -> tuple[Revision, float]:
    """The best line-up of these players, published, and the seconds that the search took."""
    # Of more than ten, someone who was given a role is meant to play it, not to be benched to spare the lock.
    locked = [key for player in players if (key := str(player.pk)) in wishes.locks]
    must_play = locked if len(locked) <= PLAYERS < len(players) else ()
    proposal = Planner(member.league, players, replace(wishes, must_play=must_play)).best()
    return publish_lineup(member, proposal, is_repeatable=True), proposal.solve_seconds


@transaction.atomic
def reseat(member: Membership, sheet: TeamSheet, seen: int | None, order: Sequence[int]) -> Revision:
    """Set the teams by hand. `order` says which seats' players now take seats 0 to 9."""
    return _reseat(member, open_for_change(member, sheet, seen), order)


def _reseat(member: Membership, revision: Revision, order: Sequence[int]) -> Revision:
    everyone = [seat.player for seat in revision.seating]
    if len(order) != PLAYERS or len(set(order) & set(range(len(everyone)))) != PLAYERS:
        raise ValidationError({"seats": "Name ten different seats of this line-up."})
    playing = [everyone[number] for number in order]
    proposal = Planner(member.league, playing, standing_wishes(revision)).judged(seating_of(playing))
    resting = [player for player in everyone if player not in playing]
    return publish_lineup(member, proposal, sheet=revision.sheet, reason=Revision.Reason.BY_HAND, resting=resting)


@transaction.atomic
def swap_seats(member: Membership, sheet: TeamSheet, seen: int | None, first: int, second: int) -> Revision:
    """Two players trade places: across the teams, between roles, or with the bench."""
    revision = open_for_change(member, sheet, seen)
    order = list(range(len(revision.seating)))
    if first == second or not {first, second} <= set(order) or min(first, second) >= PLAYERS:
        raise ValidationError({"seats": "Pick two different players, at least one of them in a team."})
    order[first], order[second] = second, first
    return _reseat(member, revision, order[:PLAYERS])


@transaction.atomic
def take_alternative(member: Membership, sheet: TeamSheet, seen: int | None, index: int) -> Revision:
    revision = open_for_change(member, sheet, seen)
    alternatives = outcome_of(revision).alternatives
    if index not in range(len(alternatives)):
        raise ValidationError("This line-up has no such alternative.")
    return _reseat(member, revision, alternatives[index].seats)


def standing_wishes(revision: Revision) -> Wishes:
    """The model and role locks that a line-up was made with, which its later revisions keep."""
    inputs = inputs_of(revision)
    return Wishes(inputs.model, {str(revision.seating[seat].player_id): role for seat, role in inputs.locks.items()})


def seating_of(playing: Sequence[Player]) -> Seating:
    keys = [str(player.pk) for player in playing]
    return keys[:TEAM_SIZE], keys[TEAM_SIZE:PLAYERS]
