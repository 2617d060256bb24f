from typing import Any

from django import forms

from rosters.models import League
from squads.models import Night
from squads.nights.services.nights import FORMAT_FIELDS
from squads.nights.services.repairs import RepairKind


class FormatForm(forms.ModelForm):
    class Meta:
        model = Night
        fields = FORMAT_FIELDS
        widgets = {"lobbies": forms.RadioSelect}

    def __init__(self, league: League, data: Any = None, *, like: Night | None = None) -> None:
        """It starts with the format of the night `like`, which it leaves as it is."""
        super().__init__(data, initial=forms.model_to_dict(like, FORMAT_FIELDS) if like else None)
        if league.is_lol:
            del self.fields["team_count"], self.fields["team_size"]


class AttendanceForm(forms.Form):
    has_left = forms.NullBooleanField()
    volunteers = forms.NullBooleanField()


class RepairForm(forms.Form):
    kind = forms.ChoiceField(choices=RepairKind.choices)
    token = forms.CharField()
