"""/connect: one person shows that they manage both a league and the server."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.urls import reverse

from rosters.common import access
from rosters.common.links import public_url
from rosters.common.wording import listed
from rosters.models import Membership
from squads.discord.app.bot import Bot, DiscordError
from squads.discord.app.credentials import app_of, stored_app
from squads.discord.app.interactions import MANAGE_SERVER, Interaction, custom_id
from squads.discord.app.replies import Button, Message, Style, Update, private
from squads.discord.app.routes import Command, Component, Option, OptionKind
from squads.discord.app.services import channels, identities
from squads.discord.markup import bold

CONNECT, AT_ONCE, ON_APPROVAL = "connect", "at-once", "on-approval"
CANNOT_POST = (
    "But the app cannot post here. Add it to the server, and let it view this channel and send messages in it."
)


def ask(interaction: Interaction) -> Message:
    channels.require_server_manager(interaction)
    if identities.find_user(interaction.caller) is None:
        account = public_url(reverse("account"))
        return private(f"First log in on the site and choose **Link Discord** under Your account. {account}")
    mine = list(_managed(interaction))
    wanted = [each for each in mine if interaction.fields.get("league") in (None, each.league.slug)]
    if not mine:
        raise PermissionDenied("Only a league's admin can connect it, and the account linked to you is admin of none.")
    if len(wanted) != 1:
        raise ValidationError(f"Say which league after /connect. Yours: {listed(each.league.slug for each in mine)}.")
    league = wanted[0].league
    return private(
        f"Run {bold(league.name)} in this channel? Everyone who can see the channel will see its names, teams and "
        "results.\nWhen someone new taps a button, do they become a member at once, or when an admin approves?",
        [
            Button("Connect: join at once", Style.PRIMARY, custom_id(CONNECT, league.pk, AT_ONCE)),
            Button("Connect: join on approval", Style.SECONDARY, custom_id(CONNECT, league.pk, ON_APPROVAL)),
        ],
    )


def connect(interaction: Interaction) -> Update:
    league_id, joining = interaction.arguments
    if (member := _managed(interaction).filter(league=int(league_id)).first()) is None:
        raise PermissionDenied("Only the league's admins can do that.")
    with access.locked(member):
        channel = channels.connect(member, interaction, joins_at_once=joining == AT_ONCE)
    name = bold(member.league.name)
    try:
        greeting = Message(f"{name} is run in this channel now. Try /night, /standings or /stats.")
        Bot(app_of(stored_app())).post(channel.channel_id, greeting)
    except DiscordError as error:
        if not error.may_pass:
            return Update(private(f"{name} is connected. {CANNOT_POST}"))
    return Update(private(f"{name} is connected."))


def _managed(interaction: Interaction) -> QuerySet[Membership]:
    user = identities.find_user(interaction.caller)
    return access.memberships(user).exclude(level=access.MEMBER) if user else Membership.objects.none()


ROUTES = [
    Command(
        CONNECT,
        ask,
        "Run one of your leagues in this channel",
        [Option(OptionKind.TEXT, "league", "As in the league's address; needed if you manage several", max_length=60)],
        permissions=MANAGE_SERVER,
        writes=False,
    ),
    Component(CONNECT, connect),
]
