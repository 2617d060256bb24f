"""What every write to a planned night begins and ends with."""

from django.core.exceptions import PermissionDenied, ValidationError

from rosters.models import Membership
from squads.events.services import record_event
from squads.models import Answer, Event, Night
from squads.signup.lists import SignUpList, player_ids


def locked_list(night: Night) -> SignUpList:
    """Call in a transaction. The night's answers as they are now that nobody else can change them."""
    league = night.league
    league.lock()
    night.refresh_from_db()
    night.league = league
    if not night.is_planned:
        raise ValidationError("This night has already started." if night.started_at else "This night is off.")
    return SignUpList(night)


def settle(before: SignUpList, kind: Event.Kind, **details: object) -> SignUpList:
    """Saves the night, notes who now waits, and records the event with those whom the change has promoted."""
    night = before.night
    night.save()
    after = SignUpList(night)
    Answer.objects.filter(pk__in=[each.pk for each in after.waiting if not each.has_waited]).update(has_waited=True)
    if promoted := player_ids([each for each in after.going if each in before.waiting]):
        details["promoted"] = promoted
    record_event(night.league, kind, night=night.pk, **details)
    return after


def require_organiser(member: Membership, night: Night) -> None:
    if not night.may_cancel(member):
        raise PermissionDenied("Only the night's host or an admin can do that.")
