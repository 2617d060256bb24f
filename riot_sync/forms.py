from django import forms

from riot_sync.keys import MAX_KEY_LENGTH


class KeyForm(forms.Form):
    key = forms.CharField(
        label="Riot API key",
        max_length=MAX_KEY_LENGTH,
        widget=forms.PasswordInput(attrs={"autocomplete": "off", "placeholder": "RGAPI-…"}),
        help_text="It is tested at once, and never shown again.",
    )
