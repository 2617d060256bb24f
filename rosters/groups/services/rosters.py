from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction

from rosters.files import write_csv
from rosters.files.cells import clean
from rosters.files.person import EXPORTED_RATING_HEADING
from rosters.models import League, Player, Roster
from rosters.players.services.players import name_key
from rosters.players.services.ratings import mean_ratings

MAX_ROSTERS = 200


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


def export_roster(roster: Roster) -> str:
    means = mean_ratings(roster.league)
    rows = ((each.name, means.get(each.pk), ", ".join(each.tags), means.get(each.pk)) for each in roster.players.all())
    return write_csv([("Name", "Rating", "Tags", EXPORTED_RATING_HEADING), *rows])
