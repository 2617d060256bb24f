"""/night: planning one, starting one, and choosing the voice channels."""

from datetime import timedelta, tzinfo
from typing import Any

from django import forms
from django.utils import timezone

from rosters.common.access import ADMIN, locked
from rosters.common.forms import cleaned
from rosters.models import League
from squads.discord.app.callers import channel_of, member_of
from squads.discord.app.interactions import Interaction
from squads.discord.app.nights import voice
from squads.discord.app.nights.delivery import outdate
from squads.discord.app.nights.text import local_time
from squads.discord.app.nights.times import read_start
from squads.discord.app.replies import Message, private
from squads.discord.app.routes import Command, Option, OptionKind
from squads.discord.markup import plain
from squads.models import Night, NightMessage
from squads.models.nights import MAX_PRESENT, MAX_TEAMS, MIN_PLACES
from squads.results.learning import learn
from squads.signup.schedule import EVENING, live_or_next
from squads.signup.services import plans, starting
from squads.signup.wording import when_text

GATHERING = timedelta(minutes=15)
VOICE_CHANNELS = [2]
MAX_TYPED = 40


class FormatForm(forms.Form):
    teams = forms.IntegerField(required=False)


class PlanForm(FormatForm):
    places = forms.IntegerField(required=False)
    where = forms.CharField(required=False)
    day = forms.CharField(max_length=MAX_TYPED)
    time = forms.CharField(max_length=MAX_TYPED)
    weekly = forms.BooleanField(required=False)


class RoomsForm(forms.Form):
    lobby = forms.CharField(max_length=20)
    first = forms.CharField(max_length=20)
    second = forms.CharField(max_length=20)


def night(interaction: Interaction) -> Message:
    return {"plan": plan, "start": start, "voice": choose_rooms}[interaction.subcommand](interaction)


def plan(interaction: Interaction) -> Message:
    member, given = member_of(interaction), cleaned(PlanForm(interaction.fields))
    now = timezone.now().astimezone(_zone_of(member.league))
    starts_at = read_start(given["day"], given["time"], now)
    with locked(member):
        planned = member.league.nights.filter(state=Night.State.PLANNED, starts_at=starts_at).first()
        if planned:
            return _point_at(planned, "A night is planned for then already.")
        choices = plans.last_format(member) | _format(given) | {"capacity": given["places"], "place": given["where"]}
        planned = plans.plan_night(member, starts_at, is_weekly=given["weekly"], time_zone=str(now.tzinfo), **choices)
    weekly = ", and every week after" if given["weekly"] else ""
    return private(f"Planned for {plain(when_text(planned))}{weekly}. Where you are, that is {local_time(starts_at)}.")


def start(interaction: Interaction) -> Message:
    """Tonight's planned night, or else a sign-up for one that is played at once."""
    member, given = member_of(interaction), cleaned(FormatForm(interaction.fields))
    learn(member.league)
    with locked(member):
        tonight = live_or_next(member.league)
        if tonight is None or (tonight.is_planned and tonight.when > timezone.now() + EVENING):
            zone, choices = str(_zone_of(member.league)), plans.last_format(member) | _format(given)
            plans.plan_night(member, timezone.now() + GATHERING, time_zone=zone, **choices)
            return private("The sign-up is open. Tap Start on it once everyone is in.")
    if tonight.is_open:
        return _point_at(tonight, "A night is under way already.")
    starting.start(member, tonight, **_format(given))
    return _point_at(tonight, "The night has started.")


def choose_rooms(interaction: Interaction) -> Message:
    member, rooms = member_of(interaction, ADMIN), cleaned(RoomsForm(interaction.fields))
    with locked(member):
        voice.choose_rooms(channel_of(interaction), **rooms)
    return private("The teams play in <#{first}> and <#{second}>, and come back to <#{lobby}>.".format(**rooms))


def _zone_of(league: League) -> tzinfo:
    """Where the league last planned a night, or else the site's."""
    last = league.plans.order_by("pk").last()
    return last.zone if last else timezone.get_default_timezone()


def _format(given: dict[str, Any]) -> dict[str, Any]:
    return {"team_count": given["teams"]} if given["teams"] else {}


def _point_at(night: Night, news: str) -> Message:
    """Whoever asks may have missed the message because it was deleted, so it is looked for at once."""
    messages = NightMessage.objects.filter(night=night)
    outdate(messages)
    found = messages.exclude(message_id="").values_list("connection__guild_id", "connection__channel_id", "message_id")
    return private(" ".join([news, *(f"https://discord.com/channels/{'/'.join(ids)}" for ids in found)]))


def _room(name: str, description: str) -> Option:
    return Option(OptionKind.CHANNEL, name, description, required=True, channel_types=VOICE_CHANNELS)


TEAMS = Option(OptionKind.INTEGER, "teams", "How many, if not as last time", min_value=2, max_value=MAX_TEAMS)
DETAILS = [
    Option(OptionKind.TEXT, "day", "Such as Friday, tomorrow or 14 March", required=True, max_length=MAX_TYPED),
    Option(OptionKind.TEXT, "time", "Such as 8pm or 19:30", required=True, max_length=MAX_TYPED),
    Option(OptionKind.BOOLEAN, "weekly", "Whether it repeats every week"),
    Option(OptionKind.INTEGER, "places", "Later answers wait in order", min_value=MIN_PLACES, max_value=MAX_PRESENT),
    Option(OptionKind.TEXT, "where", "Where it is played", max_length=120),
]
ROOMS = [_room("lobby", "Where all gather"), _room("first", "For the first team"), _room("second", "For the second")]
SUBCOMMANDS = [
    Option(OptionKind.SUBCOMMAND, "plan", "Plan a night, and ask who is in", options=[*DETAILS, TEAMS]),
    Option(OptionKind.SUBCOMMAND, "start", "Start tonight's night, or ask who is in right now", options=[TEAMS]),
    Option(OptionKind.SUBCOMMAND, "voice", "Choose the voice channels for the teams (admins)", options=ROOMS),
]
ROUTES = [Command("night", night, "Plan or start a night", SUBCOMMANDS)]
