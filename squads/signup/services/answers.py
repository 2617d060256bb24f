"""Saying in or out, from wherever, and taking that back."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.forms import model_to_dict

from rosters.common.seen import require_seen
from rosters.files.cells import clean
from rosters.models import Membership, Player
from rosters.players.services.players import name_key, players_by_name
from squads.models import Answer, AnswerChange, Event, Night
from squads.signup.lists import SignUpList
from squads.signup.services.changing import locked_list, require_organiser, settle

Via = AnswerChange.Via
RESTORED_FIELDS = ("guest", "is_in", "position", "has_waited", "is_own")


@transaction.atomic
def answer(
    night: Night,
    player: Player,
    is_in: bool,
    *,
    via: Via,
    by: Membership | None = None,
    guest: str | None = None,
    seen: str | None = None,
) -> SignUpList:
    """Saying the same again keeps one's place. `guest` is a name, empty for none, or None to leave that as it is.

    `by` is the member who asks. Without one, it is anybody through the link, or the player in Discord.
    """
    before = locked_list(night)
    is_own = by.user_id == player.user_id if by else via == Via.DISCORD
    if by and not is_own and not night.may_cancel(by):
        raise PermissionDenied("Only the night's host or an admin can answer for someone else.")
    if not night.league.players.filter(pk=player.pk).exists():
        raise ValidationError(f"{player} is no longer in this league.")
    standing, word = before.standing_of(player.pk), "in" if is_in else "out"
    guest = "" if not is_in else standing.guest if guest is None else clean(guest)
    if (word, guest) == (standing.answer, standing.guest) and (standing.is_own or not is_own):
        return before
    if standing.is_own and not (by or is_own):
        raise ValidationError(f"{player} answered while logged in, so the link cannot change it. Log in to do that.")
    require_seen(seen, standing.version, "The night's time or that answer has just changed. Look, and answer again.")
    if guest and guest != standing.guest:
        _require_welcome(before, guest)
    write_answer(before, player, is_in, guest=guest, is_own=is_own, via=via, by=by)
    return settle(before, Event.Kind.ANSWER_CHANGED, player=player.pk, answer=word)


def write_answer(
    before: SignUpList,
    player: Player,
    is_in: bool,
    *,
    guest: str,
    via: Via,
    by: Membership | None,
    is_own: bool = False,
    goes_last: bool = False,
) -> None:
    """Stores and logs an answer that has been checked. A guest queues from when they were named."""
    night, rows = before.night, [each for each in before.answers if each.player_id == player.pk]
    night.answer_changes.create(
        player=player,
        is_in=is_in,
        has_guest=bool(guest),
        via=via,
        by_id=by.user_id if by else None,
        before=[model_to_dict(each, RESTORED_FIELDS) for each in rows],
    )
    last = night.answers.values_list("position", flat=True).last() or 0
    own = before.by_player.get(player.pk)
    changes: dict[str, object] = {"is_own": True} if is_own else {}
    if moves := own is None or own.is_in != is_in or goes_last:
        changes |= {"is_in": is_in, "position": last + 1, "has_waited": False}
    night.answers.update_or_create(player=player, guest="", defaults=changes)
    guests = night.answers.filter(player=player).exclude(guest="")
    (guests if moves else guests.exclude(guest=guest)).delete()
    if guest:
        night.answers.get_or_create(player=player, guest=guest, defaults={"is_in": True, "position": last + 2})


@transaction.atomic
def undo(member: Membership, night: Night, change_id: int) -> SignUpList:
    """Puts the player back as they were, at their old place in the order."""
    require_organiser(member, night)
    before = locked_list(night)
    change = night.answer_changes.filter(pk=change_id, is_undone=False).first()
    if change is None:
        raise ValidationError("That answer has already been undone.")
    if night.answer_changes.filter(player=change.player_id, pk__gt=change.pk, is_undone=False).exists():
        raise ValidationError(f"{change.player} has answered again since. Undo that first.")
    night.answers.filter(player=change.player_id).delete()
    restored = Answer.objects.bulk_create(Answer(night=night, player=change.player, **row) for row in change.before)
    change.is_undone = True
    change.save(update_fields=["is_undone"])
    standing = next(({"answer": each.word} for each in restored if not each.guest), {})
    return settle(before, Event.Kind.ANSWER_CHANGED, player=change.player_id, **standing)


def log_of(night: Night, most: int) -> list[tuple[AnswerChange, bool]]:
    """Newest first, each with whether it can be undone, as only a player's latest can."""
    changes = list(night.answer_changes.select_related("player", "by")[:most])
    latest = {change.player_id: change for change in reversed(changes) if not change.is_undone}
    return [(change, latest.get(change.player_id) == change) for change in changes]


def _require_welcome(listed: SignUpList, guest: str) -> None:
    if not listed.night.allows_guests:
        raise ValidationError({"guest": "This night takes no guests."})
    known = players_by_name(listed.night.league).get(name_key(guest))
    if known and not known.is_guest:
        raise ValidationError({"guest": f"{known} is in the league, and answers for themselves."})
    if any(name_key(each.name) == name_key(guest) for each in listed.answers if each.is_in):
        raise ValidationError({"guest": f"{guest} is already on the list. Add a surname if this is someone else."})
