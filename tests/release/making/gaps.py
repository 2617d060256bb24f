"""The tables, kinds and states of which the site has no record."""

from django.apps import apps
from django.db.models import BooleanField

# No page, call or command of the site can make these, or they are one row's switches, which have one value at a time.
EXCUSED = (
    "auth.",
    "rosters.User_",
    "rosters.User.is_staff",
    "rosters.User.is_active",
    "rosters.SiteSettings.",
    "rosters.Player.main_role",
)


def gaps():
    for model in apps.get_models(include_auto_created=True):
        if not model._base_manager.exists():
            yield model._meta.label
        for field in model._meta.fields:
            values = [True, False] if isinstance(field, BooleanField) else [value for value, _ in field.choices or ()]
            stored = set(model._base_manager.values_list(field.name, flat=True)) if values else ()
            yield from (f"{model._meta.label}.{field.name}={value}" for value in values if value not in stored)


def unexcused_gaps():
    return [gap for gap in gaps() if not gap.startswith(EXCUSED)]
