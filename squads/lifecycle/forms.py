from django import forms

from rosters.accounts.forms import password_field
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


class ImportLeagueForm(forms.Form):
    file = forms.FileField(
        label="The league’s ZIP file",
        help_text="An owner downloads it under Settings on the old site.",
        widget=forms.FileInput({"accept": ".zip"}),
    )
    name = forms.CharField(max_length=MAX_NAME, required=False, help_text="Leave it empty to keep the league’s name.")
