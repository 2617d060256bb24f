import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.template.defaultfilters import pluralize

from rosters.common.ranks import rank_label
from rosters.files import Person, write_csv
from rosters.files.cells import clean
from rosters.models import League, Membership, Player, Roster
from rosters.models.players import MAX_ENTERED_RANK
from rosters.players.services.players import name_key, players_by_name, require_room
from rosters.players.services.ratings import mean_ratings, rate_players, ratings_by

MAX_ROSTERS = 200
IMPORTED_FIELDS = ("tags", "discord_id", "main_role", "refused_roles", "entered_rank", "is_rank_a_guess")


class Import(NamedTuple):
    """`changed` holds the ids of the known players of whom the list said something new."""

    roster: Roster | None
    added: int
    changed: frozenset[int]

    @property
    def updated(self) -> int:
        return len(self.changed)

    def __str__(self) -> str:
        return f"Added {self.added:,} new player{pluralize(self.added)} and updated {self.updated:,}."


@transaction.atomic
def create_roster(league: League, name: str, players: Iterable[Player] = ()) -> Roster:
    league.lock()
    if league.rosters.count() >= MAX_ROSTERS:
        raise ValidationError(f"A league holds {MAX_ROSTERS} rosters at most.")
    return update_roster(Roster(league=league), name, players)


@transaction.atomic
def update_roster(roster: Roster, name: str | None = None, players: Iterable[Player] | None = None) -> Roster:
    roster.league.lock()
    if name is not None:
        roster.name = clean(name)
        roster.clean_fields(exclude=["league"])
        if find_roster(roster.league, name) not in (None, roster):
            raise ValidationError({"name": f"This league already has a roster called {roster.name}."})
        roster.save()
    if players is not None:
        roster.players.set(players)
    return roster


@transaction.atomic
def change_members(roster: Roster, joining: Iterable[Player] = (), leaving: Iterable[Player] = ()) -> None:
    roster.league.lock()
    roster.players.add(*joining)
    roster.players.remove(*leaving)


def delete_roster(roster: Roster) -> None:
    """Its rules go with it. Its players, their ratings and its past draws stay."""
    roster.delete()


def find_roster(league: League, name: str) -> Roster | None:
    return next((roster for roster in league.rosters.all() if name_key(roster.name) == name_key(name)), None)


@transaction.atomic
def import_people(member: Membership, people: Sequence[Person], roster_name: str | None = None) -> Import:
    """Add the new names and update the known ones. What the list leaves blank stays as it was.

    With a name, everyone also joins that roster, which is made if need be.
    """
    league = member.league
    league.lock()
    known = players_by_name(league)
    listed = {name_key(person.name): person for person in people}
    added = {key: Player(league=league, name=person.name) for key, person in listed.items() if key not in known}
    require_room(league, len(added))
    known |= added
    changed = {key for key, person in listed.items() if _take_details(known[key], person, league)} - added.keys()
    Player.objects.bulk_create(added.values())
    # An upsert, because bulk_update takes seconds on a long list.
    Player.objects.bulk_create(
        (known[key] for key in changed), update_conflicts=True, unique_fields=["pk"], update_fields=IMPORTED_FIELDS
    )
    ratings = _new_ratings(member, {known[key]: person.rating for key, person in listed.items()})
    rate_players(member, ratings)
    changed |= {name_key(player.name) for player in ratings} - added.keys()
    roster = None
    if roster_name is not None:
        roster = find_roster(league, roster_name) or create_roster(league, roster_name)
        roster.players.add(*(known[key].pk for key in listed))
    return Import(roster, len(added), frozenset(known[key].pk for key in changed))


def _take_details(player: Player, person: Person, league: League) -> bool:
    """Copy what the list says about a player, and tell whether any of it was new."""
    details: dict[str, Any] = {"tags": list(person.tags), "discord_id": person.discord_id}
    if league.is_lol:
        details |= {"main_role": person.main_role, "entered_rank": person.rank_points}
        if person.rank_points is not None:
            details["is_rank_a_guess"] = False
    news = {field: value for field, value in details.items() if value not in (None, "", [], getattr(player, field))}
    for field, value in news.items():
        setattr(player, field, value)
    if "entered_rank" in news and news["entered_rank"] > MAX_ENTERED_RANK:
        raise ValidationError(f"The rank of {player.name} is above the limit of {rank_label(MAX_ENTERED_RANK)}.")
    player.refused_roles = [role for role in player.refused_roles if role != player.main_role]
    return bool(news)


def _new_ratings(member: Membership, listed: Mapping[Player, float | None]) -> dict[Player, float]:
    """An export holds the organisers' means: taking one as the importer's new rating would shift it."""
    own, means = ratings_by(member), mean_ratings(member.league)

    def is_known(player: Player, rating: float) -> bool:
        return player.pk in own and (rating == own[player.pk] or math.isclose(rating, means[player.pk]))

    return {player: rating for player, rating in listed.items() if rating is not None and not is_known(player, rating)}


def export_roster(roster: Roster) -> str:
    means = mean_ratings(roster.league)
    rows = ((player.name, means.get(player.pk), ", ".join(player.tags)) for player in roster.players.all())
    return write_csv([("Name", "Rating", "Tags"), *rows])
