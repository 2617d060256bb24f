from django import forms

from rosters.accounts.forms import password_field

MAX_TYPED_NAME = 200


class DeleteLeagueForm(forms.Form):
    name = forms.CharField(
        label="Type the league's name to confirm",
        max_length=MAX_TYPED_NAME,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


class DeleteAccountForm(forms.Form):
    password = password_field("Type your password to confirm", "current-password")
