"""From the answers to the first teams."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from rosters.common.access import locked
from rosters.common.seen import require_seen
from rosters.models import Membership, Player
from rosters.players.services.players import add_guest, name_key, players_by_name
from squads.models import Answer, Night
from squads.nights.services.games import NextGame, next_game
from squads.nights.services.nights import open_night
from squads.signup.services.changing import locked_list

ANYONE_STARTS_FROM = timedelta(hours=3)  # Before its time, so that the evening does not depend on its host.


def is_early(night: Night) -> bool:
    return timezone.now() < night.when - ANYONE_STARTS_FROM


def may_start(member: Membership, night: Night) -> bool:
    return night.may_cancel(member) or not is_early(night)


def start(member: Membership, night: Night, seen: str | None = None, **choices: Any) -> NextGame:
    """Checks in those who are going, and makes the first teams. Call `learn(league)` first, and hold no lock.

    `seen` is `night.time_stamp`.
    """
    with locked(member):
        going = locked_list(night).going
        require_seen(seen, night.time_stamp, "This night has just been moved, so it was not started.")
        if not may_start(member, night):
            raise PermissionDenied("Only the night's host or an admin can start it this early.")
        if len(going) < (fewest := choices.get("team_count", night.team_count)):
            raise ValidationError(f"It takes {fewest} players who are in to make teams.")
        players = [_seat_guest(night, each) if each.guest else each.player for each in going]
        night.answer_changes.update(before=[])  # Nothing can be undone now, and this holds guests' names.
        open_night(member, night, list(dict.fromkeys(players)), **choices)
    return next_game(member, night)


def _seat_guest(night: Night, place: Answer) -> Player:
    """Their place on the list becomes their own, so that it follows them through a merge or an erasure."""
    guest = players_by_name(night.league).get(name_key(place.guest)) or add_guest(night.league, place.guest)
    night.answers.filter(player=guest, guest="").delete()
    place.player, place.guest = guest, ""
    place.save()
    return guest
