from collections.abc import Sequence
from dataclasses import replace
from operator import sub

from django.core.exceptions import ValidationError
from django.db import transaction
from msgspec import structs

from rosters.common.access import locked
from rosters.models import League, Membership, Player
from squads.engine.lineups.lineup import Cause, Compromise
from squads.engine.lineups.lobby import PLAYERS, TEAM_SIZE, Seating
from squads.lineups.planning import Planner, Proposal, Wishes
from squads.lineups.publishing import publish_lineup
from squads.lineups.stored import Alternative, inputs_of, outcome_of
from squads.models import Revision, Seat, TeamSheet
from squads.sheets.services import open_for_change, publish


def make_lineup(member: Membership, players: Sequence[Player], wishes: Wishes) -> tuple[Revision, float]:
    """The best line-up of these players, published, and the seconds that the search took."""
    # Of more than ten, someone who was given a role is meant to play it, not to be benched to spare the lock.
    with_roles = [key for player in players if (key := str(player.pk)) in wishes.locks]
    must_play = with_roles if len(with_roles) <= PLAYERS < len(players) else ()
    wishes, version = replace(wishes, must_play=must_play), member.league.version
    proposal = Planner(member.league, players, wishes).best()
    with locked(member):
        if member.league.version != version:  # Players, rules or results have changed during the search.
            proposal = Planner(member.league, players, wishes).best()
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
    resting = [player for player in everyone if player not in playing]
    sheet, by_hand = revision.sheet, Revision.Reason.BY_HAND
    original = sheet.revisions.exclude(reason=by_hand).latest("number")
    if playing == [seat.player for seat in original.seating[:PLAYERS]]:
        return _restore(member, original)
    proposal = judge_like(member.league, original, playing, resting)
    offers = _offers(original, playing + resting)
    return publish_lineup(member, proposal, sheet=sheet, reason=by_hand, resting=resting, alternatives=offers)


def _restore(member: Membership, original: Revision) -> Revision:
    """Undo the changes by hand: the line-up comes back as it was made, with its report."""
    seats = [Seat(player=seat.player, team=seat.team, role=seat.role, score=seat.score) for seat in original.seating]
    contents = {name: getattr(original, name) for name in ("team_names", "odds", "inputs", "outcome", "report")}
    return publish(member, original.sheet, seats, reason=Revision.Reason.BY_HAND, **contents)


def _offers(original: Revision, everyone: list[Player]) -> list[Alternative]:
    """What the search found, in the seats of `everyone`, apart from the teams that they are in now."""
    outcome, unchanged = outcome_of(original), list(range(PLAYERS))
    if outcome.valid_count is None or original.odds is None:
        return []
    best = Alternative(unchanged, outcome.objective, abs(sub(*outcome.totals)), original.odds, is_best=True)
    offers = [
        structs.replace(each, seats=[everyone.index(original.seating[number].player) for number in each.seats])
        for each in (best, *outcome.alternatives)
    ]
    return [each for each in offers if each.seats != unchanged]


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


def judge_like(league: League, revision: Revision, playing: Sequence[Player], resting: Sequence[Player]) -> Proposal:
    """These teams, by a revision's model and locks. A rule that is broken as it was there keeps its cause."""
    known: dict[Compromise, Cause] = {}
    for each in outcome_of(revision).compromises:
        seats = [revision.seating[number] for number in each.seats]
        has_same_bench = all((seat.team is None) == (seat.player in resting) for seat in seats)
        if each.cause and each.cause != "lobbies" and has_same_bench:
            known[Compromise(each.kind, tuple(sorted(str(seat.player_id) for seat in seats)))] = each.cause
    wishes = replace(standing_wishes(revision), sidelined={str(player.pk) for player in resting})
    return Planner(league, playing, wishes).judged(seating_of(playing), known)


def standing_wishes(revision: Revision) -> Wishes:
    """The model and role locks that a line-up was made with, which its later revisions keep."""
    inputs = inputs_of(revision)
    return Wishes(inputs.model, {str(revision.seating[seat].player_id): role for seat, role in inputs.locks.items()})


def seating_of(playing: Sequence[Player]) -> Seating:
    keys = [str(player.pk) for player in playing]
    return keys[:TEAM_SIZE], keys[TEAM_SIZE:PLAYERS]
