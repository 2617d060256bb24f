"""The buttons of the app's card on a league's Discord page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from rosters.common.access import ADMIN, WRITE, league_view
from rosters.common.forms import cleaned
from rosters.common.seen import require_seen
from rosters.models import Membership
from squads.discord.app.forms import JoiningForm
from squads.discord.app.services import approving, channels, joining
from squads.models import DiscordChannel


@league_view(ADMIN, methods=WRITE)
def choose_joining(request: HttpRequest, member: Membership) -> HttpResponse:
    form = JoiningForm(request.POST, instance=get_object_or_404(DiscordChannel, league=member.league))
    cleaned(form)
    if form.changes:
        channels.choose_joining(member.league, **form.changes)
    messages.success(request, "Your choice is saved.")
    return redirect("discord", member.league.slug)


@league_view(ADMIN, methods=WRITE)
def disconnect(request: HttpRequest, member: Membership) -> HttpResponse:
    channel = get_object_or_404(DiscordChannel, league=member.league)
    news = f"The league has just moved to {channel}, so nothing was done."
    require_seen(request.POST.get("channel"), channel.channel_id, news)
    channels.disconnect(member.league)
    messages.success(request, "The channel is disconnected. Those who joined through it are still members.")
    return redirect("discord", member.league.slug)


@league_view(ADMIN, methods=WRITE)
def answer_request(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    if "approve" in request.POST:
        messages.success(request, f"{approving.let_in(member, pk).name} is in.")
    else:
        messages.success(request, f"{joining.decline(member, pk).username} is not let in.")
    return redirect("discord", member.league.slug)
