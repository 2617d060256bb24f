from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from rosters.models import Membership, Player
from rosters.players.services.players import add_guest, update_player
from rosters.players.services.ratings import is_rated_by_an_organiser, rate_players


@transaction.atomic
def welcome_guest(member: Membership, name: str, rating: float | None = None, **details: Any) -> Player:
    """A guest with a rough rank among the `details`, or in a rated league with a rough `rating`.

    A member's guess never replaces what an admin has said of them.
    """
    if member.league.is_lol and rating is not None:
        raise ValidationError({"rating": "Give a rough rank in this league."})
    if details and not member.league.is_lol:
        raise ValidationError(dict.fromkeys(details, "Give a rough rating in this league."))
    guest = add_guest(member.league, name)
    if "entered_rank" in details and not member.is_admin:
        guess = details.pop("entered_rank")
        if guest.entered_rank is None or guest.is_rank_a_guess:
            details |= {"entered_rank": guess, "is_rank_a_guess": True}
    update_player(guest, **details)
    if rating is not None and (member.is_admin or not is_rated_by_an_organiser(guest)):
        rate_players(member, {guest: rating})
    return guest
