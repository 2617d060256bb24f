"""What a list says about a player that the league does not know yet. What it leaves blank stays as it is."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError

from rosters.common.ranks import rank_label, rank_text
from rosters.files import Person
from rosters.files.attributes import BETWEEN, all_tags
from rosters.files.person import MAX_TAGS
from rosters.models import Player, Role
from rosters.models.players import MAX_ENTERED_RANK

LABELS = {
    "tags": "tags",
    "discord_id": "Discord ID",
    "main_role": "main role",
    "offered_roles": "will also play",
    "refused_roles": "will not play",
    "entered_rank": "rank",
    "is_rank_a_guess": "rank given by",
}


def new_details(player: Player, person: Person, *, is_lol: bool) -> dict[str, Any]:
    details: dict[str, Any] = {"tags": merged_tags(player.tags, all_tags(person))}
    if len(details["tags"]) > MAX_TAGS:
        raise ValidationError(f"{player.name} would have more than the limit of {MAX_TAGS} tags.")
    if person.discord_id:
        details["discord_id"] = person.discord_id
    if is_lol:
        details |= _roles(player, person) | _rank(person)
    return {field: value for field, value in details.items() if value != getattr(player, field)}


def merged_tags(stored: Sequence[str], listed: Sequence[str]) -> list[str]:
    """A list replaces only what it speaks of: the plain tags if it has some, and each attribute that it has."""
    if not (stored and listed):
        return list(stored or listed)
    spoken_of = set(_subjects(listed).values())
    staying = [tag for tag, subject in _subjects(stored).items() if subject not in spoken_of or tag in listed]
    return list(dict.fromkeys([*staying, *listed]))


def _subjects(tags: Sequence[str]) -> dict[str, str]:
    """Each tag's attribute, or "" for a plain one. Beside "gender: f", the tag "f" belongs to gender too."""
    attributes = [tag.partition(BETWEEN) for tag in tags if BETWEEN in tag]

    def subject(tag: str) -> str:
        if BETWEEN in tag:
            return tag.partition(BETWEEN)[0]
        return next((name for name, _, value in attributes if f" {tag} " in f" {value} "), "")

    return {tag: subject(tag) for tag in tags}


def _roles(player: Player, person: Person) -> dict[str, Any]:
    named = {person.main_role, *person.other_roles}
    return {
        "main_role": person.main_role or player.main_role,
        "offered_roles": [role for role in Role.values if role in person.other_roles] or player.offered_roles,
        "refused_roles": [role for role in player.refused_roles if role not in named],
    }


def _rank(person: Person) -> dict[str, Any]:
    if person.rank_points is None:
        return {}
    if person.rank_points > MAX_ENTERED_RANK:
        raise ValidationError(f"The rank of {person.name} is above the limit of {rank_label(MAX_ENTERED_RANK)}.")
    return {"entered_rank": person.rank_points, "is_rank_a_guess": False}


def describe(player: Player, field: str, value: Any) -> str:
    return f"{LABELS[field]}: {_in_words(field, getattr(player, field))} → {_in_words(field, value)}"


def _in_words(field: str, value: Any) -> str:
    if field == "is_rank_a_guess":
        return "a member" if value else "an admin"
    if value in (None, "", []):
        return "none"
    if field == "entered_rank":
        return rank_text(value)
    return (value if isinstance(value, str) else ", ".join(value)).lower()
