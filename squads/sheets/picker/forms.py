from typing import Any

from django import forms

from riot_sync.riot_ids import MAX_TEXT_LENGTH
from rosters.common.ranks import RANK_CHOICES
from rosters.files import MAX_NAME_LENGTH, MAX_RATING
from rosters.models import Role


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


class RatedGuestForm(forms.Form):
    prefix = "guest"
    use_required_attribute = False

    name = forms.CharField(label="Guest's name", max_length=MAX_NAME_LENGTH)
    rating = forms.FloatField(
        label="Rough rating", min_value=0, max_value=MAX_RATING, required=False, help_text="Left empty, it is average."
    )


class NamesForm(ChatForm):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields["chat"].label = "Names, or the list from your chat"
        self.fields["chat"].widget.attrs["placeholder"] = ""
