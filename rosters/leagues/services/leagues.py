import secrets
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.text import slugify

from rosters.common import access
from rosters.leagues.signals import league_changed
from rosters.models import League, User

SLUG_STEM_LENGTH = 50
LOL_SETTINGS = ("model", "queues", "history_depth", "reads_tournament_games")
RATED_SETTINGS = ("ratings_visible", "draw_by_learned")
SETTINGS = ("name", *LOL_SETTINGS, *RATED_SETTINGS)


def foreign_settings(league: League) -> tuple[str, ...]:
    """The settings that belong to the other kind of league."""
    return RATED_SETTINGS if league.is_lol else LOL_SETTINGS


def require_may_create(user: User) -> None:
    if not access.may_create_leagues(user):
        raise PermissionDenied("Ask the site's admin to let you create leagues.")


@transaction.atomic
def create_league(user: User, name: str, **details: Any) -> League:
    require_may_create(user)
    # A name with no Latin letter or digit leaves nothing to make a slug of.
    slug = stem = slugify(name)[:SLUG_STEM_LENGTH].strip("-") or "league"
    if slug == "import":  # the address of a REST call
        slug = "import-league"
    while True:
        league, is_new = League.objects.get_or_create(slug=slug, defaults={"name": " ".join(name.split()), **details})
        if is_new:
            league.memberships.create(user=user, level=access.OWNER)
            return league
        slug = f"{stem}-{secrets.token_hex(2)}"


@transaction.atomic
def update_league(league: League, **settings: Any) -> League:
    """The slug stays, so that links outlive a new name."""
    if foreign := settings.keys() & foreign_settings(league):
        raise ValidationError(dict.fromkeys(foreign, "This kind of league has no such setting."))
    league.lock()
    league.refresh_from_db()
    if "name" in settings:
        settings["name"] = " ".join(settings["name"].split())
    if "queues" in settings:
        settings["queues"] = sorted(set(settings["queues"]))
    changed = {field for field, value in settings.items() if getattr(league, field) != value}
    if changed:
        for field in changed:
            setattr(league, field, settings[field])
        league.save(update_fields=changed)
        league_changed.send(League, league=league, fields=changed)
        league.touch()
    return league
