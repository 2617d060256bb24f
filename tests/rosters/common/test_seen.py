from datetime import UTC, datetime

import pytest
from django import forms
from django.http import QueryDict
from django.utils.http import urlencode

from rosters.common.seen import EditForm
from tests.conftest import api_of

SHOWN = {"name": "Ann", "roles": ["b", "a"], "is_guest": True, "at": datetime(2026, 5, 1, 20, 0, 31, tzinfo=UTC)}
AS_SHOWN = {"name": "Ann", "roles": ["a", "b"], "is_guest": "on", "at": "2026-05-01T20:00"}


class Form(EditForm):
    name = forms.CharField()
    roles = forms.MultipleChoiceField(choices=[("a", "Top"), ("b", "Mid"), ("c", "Bot")], required=False)
    is_guest = forms.BooleanField(required=False)
    at = forms.DateTimeField(widget=forms.DateTimeInput(format="%Y-%m-%dT%H:%M"))


def saved(typed, now, page=None):
    seen = (page or Form(initial=SHOWN))["seen"].value()
    return Form(QueryDict(urlencode(AS_SHOWN | typed | {"seen": seen}, doseq=True)), initial=SHOWN | now)


def test_only_what_was_touched_is_written():
    form = saved({"name": "Anna"}, now={"roles": ["c"], "is_guest": False})
    assert form.is_valid()
    assert form.changes == {"name": "Anna"}
    assert (form.cleaned_data["roles"], form.cleaned_data["is_guest"]) == (["c"], False)


@pytest.mark.parametrize(
    ("field", "typed", "now", "words"), [("name", "Anna", "Annie", "“Annie”"), ("roles", [], ["c"], "“Bot”")]
)
def test_a_clash_shows_the_other_change_and_keeps_the_input_for_a_second_save(field, typed, now, words):
    form = saved({field: typed}, now={field: now})
    assert form.errors == {field: [f"Someone has just changed this to {words}. Save again to replace that."]}
    assert form[field].value() == typed
    again = saved({field: typed}, now={field: now}, page=form)
    assert again.is_valid()
    assert again.changes == {field: typed}


def test_the_same_change_twice_is_no_clash():
    form = saved({"name": "Anna"}, now={"name": "Anna"})
    assert form.is_valid()
    assert form.changes == {}


def test_rest_writes_only_over_the_version_that_was_read(admin):
    api, path = api_of(admin), "/api/v1/leagues/rift/"
    seen = {"If-Match": api.get(path)["ETag"]}
    assert api.patch(path, {"name": "First"}, headers=seen).status_code == 200
    assert api.patch(path, {"name": "Second"}, headers=seen).status_code == 412
    assert api.get(path).json()["name"] == "First"
