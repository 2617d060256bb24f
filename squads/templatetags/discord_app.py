"""The app's parts of other pages. Each is empty on a site without an app."""

from typing import Any

from django import template

from rosters.models import Membership, User
from squads.discord.app import oauth
from squads.discord.app.credentials import current_app, login_app
from squads.discord.app.forms import JoiningForm
from squads.discord.app.services import channels, identities, joining

register = template.Library()


@register.inclusion_tag("squads/discord/app/login.html")
def discord_login(onward: str) -> dict[str, Any]:
    return {"has_login": login_app() is not None, "next": onward}


@register.inclusion_tag("squads/discord/app/account.html")
def discord_account(user: User) -> dict[str, Any]:
    return {"has_login": login_app() is not None, "identity": identities.identity_of(user), "user": user}


@register.inclusion_tag("squads/discord/app/channel.html")
def discord_channel(member: Membership) -> dict[str, Any]:
    requests = joining.open_requests(member.league)
    if (app := current_app()) is None:
        return {"league": member.league, "requests": requests}  # left from an app that was removed
    channel = channels.find_channel(member.league)
    return {
        "league": member.league,
        "install_url": oauth.install_url(app),
        "identity": identities.identity_of(member.user),
        "channel": channel,
        "form": JoiningForm(instance=channel),
        "requests": requests,
    }
