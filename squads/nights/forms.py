from collections.abc import Collection
from typing import Any

from django import forms

from rosters.common.seen import EditForm, read_seen
from rosters.models import League
from squads.models import Night
from squads.nights.services.nights import FORMAT_FIELDS, LOL_FORMAT_FIELDS
from squads.nights.services.repairs import RepairKind
from squads.results.forms import OutcomeForm

# The first teams depend on these. The night's own page asks about the rest, once they matter.
ASKED_FIRST = ("team_count", "team_size", "lobbies", "fresh")


class FormatFields(forms.ModelForm):
    """The `named` parts of a format. They start as in the night `like`, which is left as it is."""

    class Meta:
        model = Night
        fields = FORMAT_FIELDS
        widgets = dict.fromkeys(["lobbies", "fixtures", "extra_player"], forms.RadioSelect)

    def __init__(self, league: League, named: Collection[str], like: Night | None, data: Any = None) -> None:
        super().__init__(data, initial=forms.model_to_dict(like, FORMAT_FIELDS) if like else None)
        self.fields["extra_player"].choices = Night.ExtraPlayer.choices  # type: ignore[attr-defined]
        for name in FORMAT_FIELDS:
            if name not in named or (league.is_lol and name not in LOL_FORMAT_FIELDS):
                del self.fields[name]


class FormatForm(EditForm, FormatFields):
    @classmethod
    def sent(cls, league: League, night: Night, data: Any) -> "FormatForm":
        """With the fields that its page had, whichever the night would be given now."""
        return cls(league, {*read_seen(data.get("seen")), *data}, night, data)


class ButtonForm(forms.Form):
    """`seen` is the evening's version on the button's page."""

    seen = forms.CharField()


class ExtraPlayerForm(ButtonForm):
    answer = forms.ChoiceField(choices=Night.ExtraPlayer.choices)


class MatchForm(ButtonForm, OutcomeForm):
    team_a = forms.IntegerField()
    team_b = forms.IntegerField()


class AttendanceForm(forms.Form):
    has_left = forms.NullBooleanField()
    volunteers = forms.NullBooleanField()


class RepairForm(forms.Form):
    kind = forms.ChoiceField(choices=RepairKind.choices)
    token = forms.CharField()
