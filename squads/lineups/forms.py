from django import forms

from riot_sync.riot_ids import MAX_TEXT_LENGTH
from rosters.models import League, Role
from rosters.ranks import RANK_CHOICES
from rosters.reading import MAX_NAME_LENGTH

LOCK_PREFIX = "lock-"


class PickerForm(forms.Form):
    model = forms.ChoiceField(choices=League.Scoring.choices, widget=forms.RadioSelect, label="Scoring model")

    @property
    def locks(self) -> dict[str, str]:
        """The page adds one select for each ticked player, so these are no declared fields."""
        return {
            name.removeprefix(LOCK_PREFIX): role
            for name, role in self.data.items()
            if name.startswith(LOCK_PREFIX) and role in Role.values
        }


class ChatForm(forms.Form):
    use_required_attribute = False

    chat = forms.CharField(
        label="Lobby chat, Riot IDs or an op.gg link",
        max_length=MAX_TEXT_LENGTH,
        widget=forms.Textarea({"rows": 4, "placeholder": "Name #TAG joined the lobby"}),
    )


class GuestForm(forms.Form):
    prefix = "guest"
    use_required_attribute = False

    name = forms.CharField(label="Guest's name", max_length=MAX_NAME_LENGTH)
    entered_rank = forms.TypedChoiceField(
        label="Rough rank", choices=[("", "No idea"), *RANK_CHOICES], coerce=int, empty_value=None, required=False
    )
    main_role = forms.ChoiceField(label="Main role", choices=[("", "Any role"), *Role.choices], required=False)


class ChangeForm(forms.Form):
    """`revision` is the one on the screen, so that a change made meanwhile is not overwritten unseen."""

    revision = forms.IntegerField()


class SwapForm(ChangeForm):
    first = forms.IntegerField()
    second = forms.IntegerField()


class AlternativeForm(ChangeForm):
    alternative = forms.IntegerField()
