"""The site admin's one page for the app."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from rosters.common.access import READ_WRITE, site_admin_view
from rosters.common.forms import refusals_on
from rosters.common.seen import require_seen
from squads.discord.app.credentials import stored_app
from squads.discord.app.forms import AppForm
from squads.discord.app.services import setup
from squads.discord.app.table import COMMANDS


@sensitive_post_parameters("bot_token", "client_secret")
@site_admin_view
@require_http_methods(READ_WRITE)
def set_up(request: HttpRequest) -> HttpResponse:
    form = AppForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            _require_seen(request)
            setup.save_app(**form.cleaned_data)
            messages.success(request, "Discord accepted the values, and the commands are registered.")
            return redirect("discord-app")
    context = {"form": form, "app": setup.status(request), "commands": COMMANDS}
    return render(request, "squads/discord/app/set_up.html", context)


@site_admin_view
@require_POST
def test(request: HttpRequest) -> HttpResponse:
    try:
        steps = setup.try_app(request)
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
    else:
        if steps:
            messages.warning(request, f"The values work, but the app is not ready. {' '.join(steps)}")
        else:
            messages.success(request, "The app is ready. A league's admin connects it under Manage › Discord.")
    return redirect("discord-app")


@site_admin_view
@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    try:
        _require_seen(request)
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
    else:
        setup.remove_app()
        messages.success(request, "The saved values are removed.")
    return redirect("discord-app")


def _require_seen(request: HttpRequest) -> None:
    saved_at = stored_app().saved_at
    news = "Someone has just changed the app’s values, so nothing was done. Try again if you still mean to."
    require_seen(request.POST.get("seen"), saved_at.isoformat() if saved_at else "", news)
