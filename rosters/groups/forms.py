from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from rosters.common.seen import EditForm
from rosters.files import Person
from rosters.groups.services.rules import MAX_PINNED_TEAM, kinds_of_rule
from rosters.models import League, Roster, Rule
from rosters.players.forms.choosing import PlayersForm
from rosters.players.forms.people import PeopleForm, people_to_add


class RosterNameForm(EditForm):
    name = forms.CharField(label="Roster name", max_length=80)

    def __init__(self, roster: Roster, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"name": roster.name})


class ConfirmationForm(forms.Form):
    """The two buttons under an import's changes. Each sends the version that it stood under."""

    seen = forms.CharField(required=False)
    keep = forms.CharField(required=False)


class ImportForm(ConfirmationForm, PeopleForm):
    roster = forms.CharField(
        label="Name of the new roster",
        max_length=80,
        required=False,
        help_text="For a second group to draw from, such as another class or another evening. It may start empty.",
    )

    def __init__(self, league: League, *args: Any) -> None:
        super().__init__(league, *args)
        if league.is_lol:
            del self.fields["roster"]

    @property
    def people(self) -> list[Person]:
        return people_to_add(self.reading) if self.reading else []

    def is_ready(self) -> bool:
        if not self.is_valid():
            return False
        return not self.reading.problems if self.reading else bool(self.cleaned_data.get("roster"))


class RuleForm(PlayersForm):
    kind = forms.ChoiceField(label="Rule", widget=forms.RadioSelect, initial=Rule.Kind.TOGETHER)
    team = forms.IntegerField(label="Team number", required=False, min_value=1, max_value=MAX_PINNED_TEAM, initial=1)
    tag = forms.CharField(
        required=False,
        max_length=40,
        help_text="Tags come from your list, as in “Marco, 5, #keeper”, or from a player's page.",
        widget=forms.TextInput({"list": "tags"}),
    )

    def __init__(self, league: League, roster: Roster | None, *args: Any) -> None:
        self.candidates = (roster or league).players.all()
        super().__init__(self.candidates, *args)
        self.fields["kind"].choices = [(kind, kind.label) for kind in kinds_of_rule(league)]  # type: ignore[attr-defined]

    @cached_property
    def choices(self) -> list[Mapping[str, Any]]:
        return list(self.candidates.values("pk", "name", "tags"))

    def tags(self) -> list[str]:
        return sorted({tag for player in self.choices for tag in player["tags"]})

    def rule(self) -> dict[str, Any]:
        """What the chosen kind uses: the page hides the other fields, but the browser still sends them."""
        data = self.cleaned_data
        if data["kind"] == Rule.Kind.SPREAD:
            return {"kind": data["kind"], "players": [], "tag": data["tag"]}
        team = data["team"] - 1 if data["kind"] == Rule.Kind.PIN and data["team"] else None
        return {"kind": data["kind"], "players": data["players"], "team": team}
