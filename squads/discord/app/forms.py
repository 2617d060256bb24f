from django import forms

from rosters.common.seen import EditForm
from squads.models import DiscordChannel

SECRET_SHAPE = r"^[!-~]{1,200}\Z"
SHAPES = {
    "app_id": (r"^[0-9]{1,20}\Z", "An application ID is a long number."),
    "public_key": (r"^[0-9a-fA-F]{64}\Z", "A public key is 64 letters and digits."),
    "bot_token": (SECRET_SHAPE, "That does not look like a bot token, which has no spaces."),
    "client_secret": (SECRET_SHAPE, "That does not look like a client secret, which has no spaces."),
}


def portal_field(name: str, label: str, help_text: str, widget: type[forms.Widget]) -> forms.RegexField:
    shape, hint = SHAPES[name]
    return forms.RegexField(
        shape,
        label=label,
        help_text=help_text,
        required=False,
        strip=True,
        error_messages={"invalid": hint},
        widget=widget({"autocomplete": "off"}),
    )


class AppForm(forms.Form):
    app_id = portal_field("app_id", "Application ID", "Under General Information.", forms.TextInput)
    public_key = portal_field("public_key", "Public key", "Just below it.", forms.TextInput)
    bot_token = portal_field(
        "bot_token", "Bot token", "Under Bot, choose Reset Token. It is never shown again.", forms.PasswordInput
    )
    client_secret = portal_field(
        "client_secret",
        "Client secret",
        "Under OAuth2, choose Reset Secret. It is never shown again.",
        forms.PasswordInput,
    )


class JoiningForm(EditForm, forms.ModelForm):
    class Meta:
        model = DiscordChannel
        fields = ["joins_at_once"]
