"""Starting and ending a night, and who is at it. Its games are made in `games` and mended in `repairs`."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from rosters.models import Membership, Player
from squads.events.services import record_event
from squads.models import Attendance, Event, Night
from squads.models.nights import MAX_PRESENT
from squads.nights.evening import Evening
from squads.nights.services.changing import changing
from squads.nights.services.matches import follow_attendance
from squads.results.strengths import sees_strengths

FORMAT_FIELDS = ("team_count", "team_size", "fixtures", "extra_player", "lobbies", "fresh")
LOL_FORMAT_FIELDS = ("lobbies", "fresh")


def start_night(member: Membership, players: Sequence[Player], **choices: Any) -> Night:
    return open_night(member, Night(league=member.league), players, **choices)


@transaction.atomic
def open_night(member: Membership, night: Night, players: Sequence[Player], **choices: Any) -> Night:
    """A new night, or one that was planned."""
    night.state, night.started_at, night.host_id = Night.State.OPEN, timezone.now(), night.host_id or member.user_id
    choose_format(member, night, choices)
    if len(players) < night.team_count:
        raise ValidationError({"players": f"Pick {night.team_count} players at least: one for each team."})
    night.save()
    _check_in(Evening(night), players)
    record_event(member.league, Event.Kind.NIGHT_STARTED, night=night.pk)
    return night


def set_format(member: Membership, night: Night, **choices: Any) -> None:
    """It holds from the next teams on, and for teams that are kept from their next match."""
    with changing(member, night):
        choose_format(member, night, choices)
        follow_attendance(member, night)
        record_event(member.league, Event.Kind.NIGHT_CHANGED, night=night.pk)


def check_in(member: Membership, night: Night, players: Sequence[Player]) -> None:
    with changing(member, night) as evening:
        _check_in(evening, players)
        follow_attendance(member, night)
        record_event(member.league, Event.Kind.NIGHT_CHANGED, night=night.pk)


def _check_in(evening: Evening, players: Sequence[Player]) -> None:
    """Whoever comes back has the place in the rotation that they left with."""
    if len({*evening.present.values(), *players}) > MAX_PRESENT:
        raise ValidationError({"players": f"A night takes {MAX_PRESENT} players at most."})
    night = evening.night
    night.attendances.filter(player__in=players).update(has_left=False)
    arrivals = (Attendance(night=night, player=player, first_round=evening.next_number) for player in players)
    Attendance.objects.bulk_create(arrivals, ignore_conflicts=True)


def set_attendance(
    member: Membership, attendance: Attendance, *, has_left: bool | None = None, volunteers: bool | None = None
) -> None:
    """Change what is given. A volunteer offers to sit out the next game that is made."""
    with changing(member, attendance.night) as evening:
        stored = Attendance.objects.filter(pk=attendance.pk)
        if has_left:
            stored.update(has_left=True)
        elif has_left is not None:
            _check_in(evening, [attendance.player])
        if volunteers and evening.night.keeps_teams:
            raise ValidationError({"volunteers": "Three or more teams have no bench. Leave, and come back later."})
        if volunteers is not None:
            stored.update(rests_in=evening.next_number if volunteers else None)
        follow_attendance(member, evening.night)
        record_event(member.league, Event.Kind.NIGHT_CHANGED, night=attendance.night_id)


def finish(member: Membership, night: Night, seen: str | None = None) -> None:
    with changing(member, night, seen):
        night.state = Night.State.FINISHED
        night.save()
        record_event(member.league, Event.Kind.NIGHT_FINISHED, night=night.pk)


def cancel(member: Membership, night: Night, seen: str | None = None) -> None:
    """Results that were recorded stay."""
    if not night.may_cancel(member):
        raise PermissionDenied("Only the night's host or an admin can cancel it.")
    with changing(member, night, seen):
        night.state = Night.State.CANCELLED
        night.save()
        record_event(member.league, Event.Kind.NIGHT_CANCELLED, night=night.pk)


def choose_format(member: Membership, night: Night, choices: dict[str, Any]) -> None:
    is_newly_grouped = night.lobbies != choices.get("lobbies") == Night.Lobbies.GROUPED
    if is_newly_grouped and not sees_strengths(member):
        raise ValidationError({"lobbies": "Grouping shows who is rated highest, so only an admin can choose it."})
    if member.league.is_lol and (fixed := choices.keys() - set(LOL_FORMAT_FIELDS)):
        raise ValidationError(dict.fromkeys(fixed, "League of Legends is played by two teams of five."))
    for field, value in choices.items():
        setattr(night, field, value)
    night.clean_fields(exclude=["league", "host"])
