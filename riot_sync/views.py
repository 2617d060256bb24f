from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import trigger_client_event

from riot_sync import keys, syncs
from riot_sync.forms import KeyForm
from riot_sync.status import time_left
from rosters.common.access import ADMIN, LOL, READ_WRITE, league_view, site_admin_view
from rosters.common.forms import refusals_on
from rosters.common.links import redirect_back
from rosters.common.paging import page_of
from rosters.common.seen import require_seen
from rosters.models import Membership

SYNCS_SHOWN = 5
KEY_CHANGED = "Someone has just changed the key, so nothing was done. Try again if you still mean to."


@league_view(ADMIN, methods=READ_WRITE, kind=LOL)
def sync(request: HttpRequest, member: Membership) -> HttpResponse:
    league = member.league
    if request.method == "POST":
        syncs.start_sync(league)
        return redirect_back(request, reverse("sync", args=[league.slug]))
    links = league.account_links.select_related("account", "player").defer("account__latest_codes")
    problems_first = links.order_by("-account__problem", Lower("player__name"), "pk")
    context = {
        "page": page_of(request, problems_first),
        "past_syncs": league.syncs.filter(finished_at__isnull=False)[:SYNCS_SHOWN],
        "nightly_hour": syncs.NIGHTLY_HOUR,
        "time_zone": settings.TIME_ZONE,
    }
    return render(request, "riot_sync/sync.html", context)


@league_view(kind=LOL)
def sync_progress(request: HttpRequest, member: Membership) -> HttpResponse:
    latest = syncs.last_sync(member.league)
    if latest and latest.is_open:
        return render(request, "riot_sync/progress.html", {"sync": latest, "time_left": time_left(latest)})
    return trigger_client_event(HttpResponse(status=HTTPStatus.NO_CONTENT), "sync-ended")


@sensitive_post_parameters("key")
@site_admin_view
@require_http_methods(list(READ_WRITE))
def riot_key(request: HttpRequest) -> HttpResponse:
    form = KeyForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            require_seen(request.POST.get("seen"), keys.key_status().version, KEY_CHANGED)
            syncs.save_key(form.cleaned_data["key"])
            messages.success(request, "Riot accepted the key. Any sync that was waiting for it has started.")
            return redirect("riot-key")
    return render(request, "riot_sync/key.html", {"form": form, "key": keys.key_status()})


@site_admin_view
@require_POST
def remove_riot_key(request: HttpRequest) -> HttpResponse:
    try:
        require_seen(request.POST.get("seen"), keys.key_status().version, KEY_CHANGED)
    except ValidationError:
        messages.error(request, KEY_CHANGED)
    else:
        keys.remove_key()
        messages.success(request, "The saved key is removed.")
    return redirect("riot-key")
