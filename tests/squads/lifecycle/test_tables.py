"""Whatever belongs to a league either travels in its export, or is said to stay behind."""

import pytest
from django.apps import apps

from rosters.models import League
from squads.lifecycle.moving.tables import STAYS, TABLES


def models_of_a_league():
    found = {League}
    while more := {
        model
        for model in apps.get_models(include_auto_created=True)
        if model not in found and any(field.related_model in found for field in model._meta.fields)
    }:
        found |= more
    return found


def test_every_model_travels_or_stays():
    named = [table.model._meta.label for table in TABLES] + " ".join(STAYS.values()).split()
    assert sorted(named) == sorted(model._meta.label for model in models_of_a_league())


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_every_field_travels_or_stays(table):
    fields = {field.name for field in table.model._meta.fields}
    assert fields - {"id", "league"} == {*table.columns, *table.left_behind} - {"id"}
    assert ("league" in fields) == (table.league_path == "league")


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_what_travels_holds_no_token_and_points_only_at_what_travels(table):
    with_ids = {each.model for each in TABLES if "id" in each.columns}
    for field in table.columns.values():
        assert "token" not in field.name
        assert not field.is_relation or field.related_model in with_ids
