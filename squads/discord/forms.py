from django import forms

from squads.discord.services import MAX_ADDRESS_LENGTH
from squads.models import Webhook


class AddressForm(forms.Form):
    url = forms.CharField(
        label="Webhook URL",
        max_length=MAX_ADDRESS_LENGTH,
        widget=forms.PasswordInput({"autocomplete": "off", "placeholder": "https://discord.com/api/webhooks/…"}),
        help_text="Anyone who has it can post in the channel, so it is never shown again.",
    )


class PostsForm(forms.ModelForm):
    class Meta:
        model = Webhook
        fields = ["posts_teams", "posts_results", "posts_recaps"]
