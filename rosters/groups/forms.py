from typing import Any

from django import forms

from rosters.groups.services.rules import MAX_PINNED_TEAM, kinds_of_rule
from rosters.models import League, Roster, Rule
from rosters.players.forms.choosing import PlayersForm
from rosters.players.forms.people import PeopleForm


class RosterNameForm(forms.Form):
    name = forms.CharField(
        label="Roster name", max_length=80, widget=forms.TextInput({"placeholder": "Tuesday regulars"})
    )


class NewRosterForm(RosterNameForm, PeopleForm):
    def clean(self) -> dict[str, Any]:
        """A roster may start empty."""
        data = self.cleaned_data
        return super().clean() if data.get("file") or data.get("text", "").strip() else data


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

    def tags(self) -> list[str]:
        return sorted({tag for player in self.candidates for tag in player.tags})

    def rule(self) -> dict[str, Any]:
        """What the chosen kind uses: the page hides the other fields, but the browser still sends them."""
        data = self.cleaned_data
        if data["kind"] == Rule.Kind.SPREAD:
            return {"kind": data["kind"], "players": [], "tag": data["tag"]}
        team = data["team"] - 1 if data["kind"] == Rule.Kind.PIN and data["team"] else None
        return {"kind": data["kind"], "players": data["players"], "team": team}
