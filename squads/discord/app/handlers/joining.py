"""A person's first tap: they are asked who they are, and the tap is then carried out."""

from django import forms
from msgspec.structs import replace

from rosters.common.forms import cleaned
from rosters.common.links import public_url
from squads.discord.app.callers import channel_of
from squads.discord.app.interactions import SEPARATOR, Data, Interaction, Kind, custom_id
from squads.discord.app.replies import MAX_ID_LENGTH, Button, Forward, Message, Modal, Style, TextInput, private
from squads.discord.app.routes import Component, ModalSubmit
from squads.discord.app.services import joining
from squads.discord.markup import bold, plain
from squads.models import DiscordChannel, JoinRequest

JOIN, COMMAND_MARK = "join", "/"
MAX_NAME_LENGTH = 80


class NameForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, error_messages={"required": "Give your name."})


def ask_who(interaction: Interaction, *, is_kept: bool) -> Modal | Message:
    channel = channel_of(interaction)
    if request := joining.open_requests(channel.league).filter(discord_id=interaction.caller.id).first():
        # Their latest word counts, so that In and then Out leaves them out.
        if is_kept:
            joining.keep_tap(request, _tap_of(interaction))
        return _waiting(request)
    if interaction.type == Kind.MODAL:  # Discord allows no form after a form.
        return private(f"You are not in {bold(channel.league.name)} any more.")
    return _form(channel, _tap_of(interaction))


def ask_again(interaction: Interaction) -> Modal:
    channel = channel_of(interaction)
    request = channel.join_requests.filter(discord_id=interaction.caller.id).first()
    return _form(channel, request.tap if request else "")


def _form(channel: DiscordChannel, tap: str) -> Modal:
    is_lol = channel.league.is_lol
    label = "Your Riot ID, or your name in the league" if is_lol else "Your name in the league"
    field = TextInput("name", MAX_NAME_LENGTH, placeholder="Name#TAG" if is_lol else "")
    return Modal(custom_id(JOIN, tap), f"Join {channel.league}", {label: field})


def join(interaction: Interaction) -> Message | Forward:
    channel, tap = channel_of(interaction), SEPARATOR.join(interaction.arguments)
    request = joining.join(channel, interaction.caller, cleaned(NameForm(interaction.fields))["name"], tap)
    if request:
        return _waiting(request)
    if not tap:
        site = public_url(channel.league.get_absolute_url())
        return private(f"You are in {bold(channel.league.name)}. Now try that again. {site}")
    return Forward(repeated(interaction, tap))


def repeated(interaction: Interaction, tap: str) -> Interaction:
    if tap.startswith(COMMAND_MARK):
        return replace(interaction, type=Kind.COMMAND, data=Data(name=tap.removeprefix(COMMAND_MARK)))
    return replace(interaction, type=Kind.COMPONENT, data=Data(custom_id=tap))


def _tap_of(interaction: Interaction) -> str:
    """Empty for one that says more than the form's id has room for."""
    data = interaction.data
    tap = data.custom_id or COMMAND_MARK + data.name
    return "" if data.options or data.values or len(custom_id(JOIN, tap)) > MAX_ID_LENGTH else tap


def _waiting(request: JoinRequest) -> Message:
    league = plain(request.channel.league.name)
    return private(
        f"You have asked to be {bold(request.name)}. An admin of {league} has to let you in first.",
        [Button("Give another name", Style.SECONDARY, JOIN)],
    )


ROUTES = [ModalSubmit(JOIN, join), Component(JOIN, ask_again, writes=False)]
