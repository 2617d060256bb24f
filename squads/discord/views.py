from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rosters.common.access import ADMIN, READ_WRITE, WRITE, league_view
from rosters.common.forms import cleaned, refusals_on
from rosters.common.seen import require_seen
from rosters.models import Membership
from squads.discord import services
from squads.discord.forms import AddressForm, PostsForm


@league_view(ADMIN, methods=READ_WRITE)
def discord_page(request: HttpRequest, member: Membership) -> HttpResponse:
    league, form = member.league, AddressForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            _require_seen(request, member)
            services.set_webhook(league, **form.cleaned_data)
            services.send_test(league)
            return redirect("discord", league.slug)
    webhook = services.webhook_of(league)
    context = {"form": form, "webhook": webhook, "posts_form": PostsForm(webhook)}
    return render(request, "squads/discord/discord.html", context)


@league_view(ADMIN)
def status(request: HttpRequest, member: Membership) -> HttpResponse:
    return render(request, "squads/discord/status.html", {"webhook": services.webhook_of(member.league)})


@league_view(ADMIN, methods=WRITE)
def choose_posts(request: HttpRequest, member: Membership) -> HttpResponse:
    form = PostsForm(services.webhook_of(member.league), request.POST)
    cleaned(form)
    services.choose_posts(member.league, **form.changes)
    messages.success(request, "Your choice of posts is saved.")
    return redirect("discord", member.league.slug)


@league_view(ADMIN, methods=WRITE)
def send_test(request: HttpRequest, member: Membership) -> HttpResponse:
    services.send_test(member.league)
    return redirect("discord", member.league.slug)


@league_view(ADMIN, methods=WRITE)
def remove(request: HttpRequest, member: Membership) -> HttpResponse:
    _require_seen(request, member)
    services.remove_webhook(member.league)
    messages.success(request, "The webhook is removed. Nothing more will be posted.")
    return redirect("discord", member.league.slug)


def _require_seen(request: HttpRequest, member: Membership) -> None:
    webhook = services.webhook_of(member.league)
    news = "Someone has just changed the webhook, so nothing was done. Try again if you still mean to."
    require_seen(request.POST.get("seen"), webhook.version if webhook else "", news)
