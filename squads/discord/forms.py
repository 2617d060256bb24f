from django import forms
from django.forms import model_to_dict
from django.http import QueryDict

from rosters.common.seen import EditForm
from squads.discord.outbox import SWITCHES
from squads.discord.services import MAX_ADDRESS_LENGTH
from squads.models import Webhook


class AddressForm(forms.Form):
    url = forms.CharField(
        label="Webhook URL",
        max_length=MAX_ADDRESS_LENGTH,
        widget=forms.PasswordInput({"autocomplete": "off", "placeholder": "https://discord.com/api/webhooks/…"}),
        help_text="Anyone who has it can post in the channel, so it is never shown again.",
    )


class PostsForm(EditForm):
    def __init__(self, webhook: Webhook | None, data: QueryDict | None = None) -> None:
        switches = list(SWITCHES.values())
        super().__init__(data, initial=model_to_dict(webhook, switches) if webhook else None)
        self.fields |= forms.fields_for_model(Webhook, switches)
