from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.template.defaultfilters import date
from django.utils import timezone

from riot_sync.accounts import move_accounts
from riot_sync.models import Profile
from rosters.files.person import MAX_TAGS
from rosters.groups.services.rules import drop_hollow_rules
from rosters.models import Player
from rosters.players.services.players import update_player
from rosters.players.services.ratings import is_rated_by_an_organiser
from rosters.tokens import link_token
from squads.profiles.relations import move_rows

ROLE_FIELDS = ("main_role", "offered_roles", "refused_roles")


@transaction.atomic
def merge_players(source: Player, target: Player) -> Player:
    """Give the target all that was the source's, and delete the source. Where both have a say, the target's holds."""
    league = target.league
    league.lock()
    current = league.players.in_bulk([source.pk, target.pk])
    if len(current) < 2:
        raise ValidationError("Choose two different players of this league.")
    source, target = current[source.pk], current[target.pk]
    _require_one_person(source, target)
    # A new stamp makes the games be read again, with their new player.
    league.results.filter(appearances__player=source).update(stamp=link_token())
    _retire_outranked_ratings(source, target)
    if source.account_links.exists():
        move_accounts(source, target)
    move_rows(source, target)
    details = _merged_details(source, target)
    source.delete()
    drop_hollow_rules(league)
    update_player(target, **details)
    if target.user_id:
        target.claims.all().delete()
        target.invitations.all().delete()
    return target


def _require_one_person(source: Player, target: Player) -> None:
    pair = f"{source} and {target}"
    if source.user_id and target.user_id:
        raise ValidationError(f"{pair} each belong to a member. Free one of them on the Members page first.")
    if shared := source.appearances.filter(result__appearances__player=target).first():
        day = date(timezone.localtime(shared.result.played_at), "j M Y")
        raise ValidationError(f"{pair} were both in one game on {day}, so they cannot be one person.")
    if source.score_lines.filter(scoreboard__lines__player=target).exists():
        raise ValidationError(f"{pair} are both on one scoreboard, so they cannot be one person.")
    if seat := source.seats.filter(revision__seats__player=target).first():
        sheet = str(seat.revision.sheet).lower()
        raise ValidationError(f"{pair} both have a seat in {sheet}, so they cannot be one person.")
    if source.plan_seats.filter(plan__seats__player=target).exists():
        raise ValidationError(f"{pair} are both in one plan of rounds, so they cannot be one person.")


def _retire_outranked_ratings(source: Player, target: Player) -> None:
    """A guess gives way to an organiser's rating of either player, and the source's to any of the target's."""
    theirs, standing = source.ratings.filter(is_current=True), target.ratings.filter(is_current=True)
    if is_rated_by_an_organiser(source):
        standing.filter(is_guess=True).update(is_current=False)
    elif standing.filter(value__isnull=False).exists():
        theirs.update(is_current=False)
    theirs.filter(rater__in=standing.values("rater")).update(is_current=False)


def _merged_details(source: Player, target: Player) -> dict[str, Any]:
    user_id = target.user_id or source.user_id
    details = {
        "user_id": user_id,
        "former_names": target.with_former_names(source.name, *source.former_names),
        "is_guest": source.is_guest and target.is_guest and not user_id,
        "discord_id": target.discord_id or source.discord_id,
        "tags": list(dict.fromkeys(target.tags + source.tags))[:MAX_TAGS],
    }
    if not any(getattr(target, field) for field in ROLE_FIELDS):
        details |= {field: getattr(source, field) for field in ROLE_FIELDS}
    # An entered rank wins over Riot's, so a guest's rough one is kept only for want of any other.
    if target.entered_rank is None and Profile.of(target).rank is None:
        details |= {"entered_rank": source.entered_rank, "is_rank_a_guess": source.is_rank_a_guess}
    return details
