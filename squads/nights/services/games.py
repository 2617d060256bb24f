"""Making a night's games. Asking again gives the same game until it has a result or is skipped."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from django.core.exceptions import ValidationError

from rosters.groups.services.rules import rules_for
from rosters.models import Membership, Rule
from squads.engine.nights.lobbies import grouped, mixed, reunited
from squads.engine.nights.rotation import Turn
from squads.models import Night, Revision
from squads.models.nights import MAX_ROUNDS
from squads.nights.evening import Evening
from squads.nights.formats import format_of, next_format
from squads.nights.formats.base import Format, PublishedTeams
from squads.nights.services.nights import changing


class NextGame(NamedTuple):
    number: int
    revisions: Sequence[Revision]  # One for each lobby.
    is_new: bool = False
    solve_seconds: float = 0.0


def next_game(member: Membership, night: Night) -> NextGame:
    return _open_round(member, night, _fresh_teams)


def rematch(member: Membership, night: Night) -> NextGame:
    """The last game's teams with their sides swapped. The same people sit out again, and it counts as their turn.

    A volunteer who has to play in it keeps their offer for the game after.
    """
    return _open_round(member, night, _swapped_teams)


def skip(member: Membership, night: Night, number: int) -> None:
    """Give up on a round that has no result. It goes by number so that a second tap cannot skip the next one."""
    with changing(member, night) as evening:
        if not 1 <= number < evening.next_number:
            raise ValidationError("This night has no such game.")
        asked = evening.rounds[number - 1]
        if asked.is_skipped:
            return
        if asked is not evening.unplayed:
            raise ValidationError("That game has been played, so it cannot be skipped.")
        night.rounds.filter(number=number).update(is_skipped=True)
        if not any(lobby.has_result for lobby in asked.lobbies):
            night.attendances.filter(rests_in=number).update(rests_in=number + 1)


def can_rematch(evening: Evening) -> bool:
    last = evening.current
    return last is not None and last.is_over and last.playing <= evening.present.keys()


def _open_round(
    member: Membership, night: Night, make: Callable[[Membership, Evening], list[PublishedTeams]]
) -> NextGame:
    with changing(member, night) as evening:
        if evening.unplayed:
            return NextGame(evening.unplayed.number, evening.revisions)
        if evening.next_number > MAX_ROUNDS:
            raise ValidationError(f"A night has {MAX_ROUNDS} games at most. Finish it and start another.")
        made = make(member, evening)
        night.rounds.create(number=evening.next_number).sheets.add(*(each.revision.sheet for each in made))
        revisions, seconds = zip(*made, strict=True)
        return NextGame(evening.next_number, revisions, is_new=True, solve_seconds=sum(seconds))


def _fresh_teams(member: Membership, evening: Evening) -> list[PublishedTeams]:
    if len(evening.present) < evening.night.team_count:
        raise ValidationError(f"Too few players are here for {evening.night.team_count} teams.")
    maker = next_format(member, evening)
    if maker.shape.lobbies == 1:
        turn = maker.turn().narrowed(maker.most_candidates(maker.shape.seats), maker.seed)
        return [maker.publish_best(turn, evening.players(turn.resting))]
    turn = maker.turn().narrowed(maker.shape.seats, maker.seed)
    return [
        maker.publish_best(Turn(frozenset(lobby), frozenset()), [] if index else evening.players(turn.resting))
        for index, lobby in enumerate(_dealt(maker, turn.candidates))
    ]


def _dealt(maker: Format, playing: Collection[int]) -> list[list[int]]:
    strengths = {pk: maker.strengths[pk] for pk in playing}
    if maker.evening.night.lobbies == Night.Lobbies.GROUPED:
        lobbies = grouped(strengths, maker.shape.lobbies)
    else:
        lobbies = mixed(strengths, maker.main_roles(), maker.shape.lobbies, maker.seed)
    together = [rule.player_ids for rule in rules_for(maker.league) if rule.kind == Rule.Kind.TOGETHER]
    return reunited(lobbies, together, strengths)


def _swapped_teams(member: Membership, evening: Evening) -> list[PublishedTeams]:
    if evening.current is None or not can_rematch(evening):
        raise ValidationError("The same teams need a game that has been played, and all of its players still here.")
    resting = evening.players(evening.present.keys() - evening.current.playing)
    number = evening.next_number
    evening.night.attendances.filter(rests_in=number).exclude(player__in=resting).update(rests_in=number + 1)
    return [
        PublishedTeams(
            format_of(member, evening, revision).publish_with_sides_swapped(revision, [] if index else resting)
        )
        for index, revision in enumerate(evening.revisions)
    ]
