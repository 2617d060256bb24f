from django import forms
from django.http import QueryDict

from rosters.accounts.forms import password_field
from rosters.models import User
from squads.lifecycle.moving.importing import MAX_NAME

MAX_TYPED_NAME = 200


class DeleteLeagueForm(forms.Form):
    name = forms.CharField(
        label="Type the league's name to confirm",
        max_length=MAX_TYPED_NAME,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


class DeleteAccountForm(forms.Form):
    password = password_field("Type your password to confirm", "current-password")

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        if not user.has_usable_password():
            self.fields["password"] = forms.CharField(label="Type your username to confirm", max_length=MAX_TYPED_NAME)


class ImportLeagueForm(forms.Form):
    file = forms.FileField(
        label="The league’s ZIP file",
        help_text="An owner downloads it under Settings on the old site.",
        widget=forms.FileInput({"accept": ".zip"}),
    )
    name = forms.CharField(max_length=MAX_NAME, required=False, help_text="Leave it empty to keep the league’s name.")
