"""A game's note and its scorers. They change no result, so they are logged but not announced."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.db import transaction

from rosters.models import Membership, Player
from squads.events.services import record_event
from squads.models import Event, Result, ResultChange, Tally


@transaction.atomic
def annotate(
    member: Membership, result: Result, note: str | None = None, points: Mapping[Player, int] | None = None
) -> None:
    """Change the note if one is given, and the goals or points of the players given."""
    league = member.league
    league.lock()
    changed = []
    if points and _set_points(member, result, points):
        changed.append("goals or points changed")
    if note is not None and league.results.filter(pk=result.pk).exclude(note=note).update(note=note):
        changed.append("note changed")
    if changed:
        league.touch()
        action, detail = ResultChange.Action.CORRECTED, "; ".join(changed)
        result.changes.create(league=league, action=action, detail=detail, user_id=member.user_id)
        record_event(league, Event.Kind.RESULT_CORRECTED, result=result.pk)


def _set_points(member: Membership, result: Result, points: Mapping[Player, int]) -> bool:
    """Says whether that changed anything."""
    if member.league.is_lol:
        raise ValidationError({"points": "A League of Legends game has a scoreboard in place of goals or points."})
    played = set(result.appearances.values_list("player", flat=True))
    if absent := [player for player in points if player.pk not in played]:
        raise ValidationError({"points": f"{absent[0]} did not play in this game."})
    before = dict(Tally.objects.filter(result=result).values_list("player", "points"))
    changes = {player.pk: value for player, value in points.items() if value != before.get(player.pk, 0)}
    Tally.objects.filter(result=result, player__in=changes).delete()
    Tally.objects.bulk_create(
        Tally(result=result, player_id=pk, points=value) for pk, value in changes.items() if value
    )
    return bool(changes)
