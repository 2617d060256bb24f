"""Making a night's games. Asking again gives the same game until it has a result or is skipped."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from django.core.exceptions import ValidationError

from rosters.groups.services.rules import rules_for
from rosters.models import Membership, Rule
from squads.draws.revisions import split_of
from squads.engine.nights.lobbies import grouped, mixed, reunited
from squads.engine.nights.rotation import Turn
from squads.events.services import record_event
from squads.models import Event, Night, Revision
from squads.models.nights import MAX_ROUNDS
from squads.nights.evening import Evening
from squads.nights.formats import format_of, next_format
from squads.nights.formats.base import Format, PlannedTeams
from squads.nights.formats.draws import Draws
from squads.nights.rounds import RoundSoFar
from squads.nights.services.changing import carry_out, changing
from squads.nights.services.matches import follow_attendance


class NextGame(NamedTuple):
    number: int
    revisions: Sequence[Revision]  # One for each lobby.
    is_new: bool = False
    solve_seconds: float = 0.0


def next_game(member: Membership, night: Night, seen: str | None = None) -> NextGame:
    """Teams that are kept all evening stay the next game's, unless the night now has another number of teams."""

    def plan(evening: Evening) -> Callable[[], NextGame]:
        kept = evening.kept_teams
        if evening.unplayed or (kept and len(kept.teams) == night.team_count):
            return partial(_waiting_game, evening)
        return partial(_open_round, evening, _best_teams(member, evening))

    return carry_out(member, night, plan, seen)


def new_teams(member: Membership, night: Night, seen: str | None = None) -> NextGame:
    """Other teams at once. Those that have not played are skipped."""

    def plan(evening: Evening) -> Callable[[], NextGame]:
        if unplayed := evening.unplayed:
            unplayed.is_skipped = True
        planned = _best_teams(member, evening)

        def store() -> NextGame:
            if unplayed:
                _give_up(night, unplayed)
            return _open_round(evening, planned)

        return store

    return carry_out(member, night, plan, seen)


def rematch(member: Membership, night: Night, seen: str | None = None) -> NextGame:
    """The last game's teams with their sides swapped. The same people sit out again, and it counts as their turn.

    A volunteer who has to play in it keeps their offer for the game after.
    """
    with changing(member, night, seen) as evening:
        if evening.unplayed or evening.kept_teams:
            return _waiting_game(evening)
        if evening.current is None or not can_rematch(evening):
            raise ValidationError("The same teams need a game that has been played, and all of its players still here.")
        resting, number = evening.players(evening.present.keys() - evening.current.playing), evening.next_number
        night.attendances.filter(rests_in=number).exclude(player__in=resting).update(rests_in=number + 1)
        planned = [
            format_of(member, evening, revision).plan_sides_swapped(revision, [] if index else resting)
            for index, revision in enumerate(evening.revisions)
        ]
        return _open_round(evening, planned)


def skip(member: Membership, night: Night, number: int, seen: str | None = None) -> None:
    """Give up on a round that has no result. It goes by number so that a second call cannot skip the next one."""
    with changing(member, night, seen) as evening:
        if not 1 <= number < evening.next_number:
            raise ValidationError("This night has no such game.")
        asked = evening.rounds[number - 1]
        if asked.is_skipped:
            return
        if asked is not evening.unplayed:
            raise ValidationError("That game has been played, so it cannot be skipped.")
        _give_up(night, asked)
        record_event(member.league, Event.Kind.NIGHT_CHANGED, night=night.pk)


def settle_extra_player(member: Membership, night: Night, answer: str, seen: str | None = None) -> None:
    """Teams that were balanced for the other answer, and have yet to play, are drawn again."""

    def plan(evening: Evening) -> Callable[[], None]:
        night.extra_player, redrawn = answer, None
        if evening.unplayed and not evening.short_handed:
            maker, revision = Draws(member, evening, len(evening.rounds)), evening.revisions[0]
            playing = evening.unplayed.lobbies[0].roles
            if maker.options(len(playing), len(revision.teams)).measure != split_of(revision).options.measure:
                redrawn = maker.redrawn(revision, playing, evening.players(evening.unplayed.resting))

        def store() -> None:
            night.extra_player = answer
            if redrawn:
                redrawn.publish()
            follow_attendance(member, night)
            record_event(member.league, Event.Kind.NIGHT_CHANGED, night=night.pk)

        return store

    carry_out(member, night, plan, seen)


def can_rematch(evening: Evening) -> bool:
    last = evening.current
    return last is not None and last.is_over and last.playing <= evening.present.keys()


def _waiting_game(evening: Evening) -> NextGame:
    return NextGame(len(evening.rounds), evening.revisions)


def _open_round(evening: Evening, planned: Sequence[PlannedTeams]) -> NextGame:
    if evening.next_number > MAX_ROUNDS:
        raise ValidationError(f"A night has {MAX_ROUNDS} games at most. Finish it and start another.")
    revisions = [each.publish() for each in planned]
    evening.night.rounds.create(number=evening.next_number).sheets.add(*(each.sheet for each in revisions))
    return NextGame(evening.next_number, revisions, True, sum(each.solve_seconds for each in planned))


def _give_up(night: Night, unplayed: RoundSoFar) -> None:
    night.rounds.filter(number=unplayed.number).update(is_skipped=True)
    if not unplayed.has_result:
        night.attendances.filter(rests_in=unplayed.number).update(rests_in=unplayed.number + 1)


def _best_teams(member: Membership, evening: Evening) -> list[PlannedTeams]:
    if len(evening.present) < evening.night.team_count:
        raise ValidationError(f"Too few players are here for {evening.night.team_count} teams.")
    maker = next_format(member, evening)
    if maker.shape.lobbies == 1:
        turn = maker.for_one_lobby(maker.turn())
        return [maker.plan_best(turn, evening.players(turn.resting))]
    turn = maker.by_claims(maker.turn()).narrowed(maker.shape.seats, maker.seed)
    return [
        maker.plan_best(Turn(frozenset(lobby), frozenset()), [] if index else evening.players(turn.resting))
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
