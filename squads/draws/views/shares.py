from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from rosters.common import limits
from rosters.common.links import public_url
from rosters.common.paging import page_of
from squads.draws.services.shares import delete_share, make_share, may_delete, shared_part
from squads.draws.views.quick import current, quick_part
from squads.draws.walls import wall_groups
from squads.models import Share
from squads.sheets.wall import wall_page

KEY_COOKIE = "share_key"
KEY_COOKIE_AGE = timedelta(days=400)  # the most that browsers allow
LINKS_A_PAGE = 20


@quick_part()
def create(request: HttpRequest) -> HttpResponse:
    return answer_share(request, shared_part(current(request).split, ratings="ratings" in request.POST))


def answer_share(request: HttpRequest, summary: Mapping[str, Any]) -> HttpResponse:
    share, key = make_share(summary, request.user, limits.visitor(request))
    if "wall" in request.POST:
        query = {"round": number} if (number := request.POST["wall"]) else None
        response: HttpResponse = HttpResponseClientRedirect(reverse("share-wall", args=[share.token], query=query))
    else:
        response = render(
            request, "squads/draws/shared.html", {"share": share, "key": key, "ratings": share.has_ratings}
        )
    response.set_cookie(
        KEY_COOKIE,
        key,
        max_age=KEY_COOKIE_AGE,
        path=share.get_absolute_url(),
        secure=settings.USES_TLS,
        httponly=True,
        samesite="Lax",
    )
    return response


@require_safe
def own(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Share.objects.filter(user=request.user.pk), LINKS_A_PAGE)
    return render(request, "squads/draws/shares.html", {"page": page})


@login_not_required
@require_safe
def show(request: HttpRequest, token: str) -> HttpResponse:
    share = get_object_or_404(Share, token=token)
    key = request.GET.get("key") or request.COOKIES.get(KEY_COOKIE, "")
    context = {"share": share, "summary": share.summary, "key": key, "is_maker": may_delete(share, request.user, key)}
    return render(
        request, "squads/rounds/share.html" if "rounds" in share.summary else "squads/draws/share.html", context
    )


@login_not_required
@require_safe
def wall(request: HttpRequest, token: str) -> HttpResponse:
    share = get_object_or_404(Share, token=token)
    path = share.get_absolute_url()
    return wall_page(
        request, "The teams", list(map(wall_groups, share.boards)), link=public_url(path, request), back=path
    )


@login_not_required
@require_POST
def delete(request: HttpRequest, token: str) -> HttpResponse:
    share = get_object_or_404(Share, token=token)
    delete_share(share, request.user, request.POST.get("key", ""))
    messages.success(request, "The link and its teams are deleted.")
    response = redirect("shares" if share.user == request.user else "quick")
    response.delete_cookie(KEY_COOKIE, path=share.get_absolute_url())
    return response
