from django import forms

from rosters.models import League, Role

LOCK_PREFIX = "lock-"


class PickerForm(forms.Form):
    model = forms.ChoiceField(choices=League.Scoring.choices, widget=forms.RadioSelect, label="Model")

    @property
    def locks(self) -> dict[str, str]:
        """The page adds one select for each ticked player, so these are no declared fields."""
        return {
            name.removeprefix(LOCK_PREFIX): role
            for name, role in self.data.items()
            if name.startswith(LOCK_PREFIX) and role in Role.values
        }


class ChangeForm(forms.Form):
    """`revision` is the one on the screen, so that a change made meanwhile is not overwritten unseen."""

    revision = forms.IntegerField()


class SwapForm(ChangeForm):
    first = forms.IntegerField()
    second = forms.IntegerField()


class AlternativeForm(ChangeForm):
    alternative = forms.IntegerField()
