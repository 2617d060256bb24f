"""The front page. Each view answers from what the browser sends, and keeps none of it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget

from rosters.common import access, limits
from rosters.common.downloads import csv_download
from rosters.common.forms import cleaned, refusals_on
from rosters.models import Membership, User
from squads.draws.forms import LeagueChoiceForm, MoveForm, QuickForm, UploadForm
from squads.draws.presets import EXAMPLE, PRESETS
from squads.draws.quick import QuickDraw, save_as_roster
from squads.draws.refusals import refusing
from squads.draws.splits import draw_split
from squads.draws.summaries import as_csv, summarise

Part = Callable[[HttpRequest], HttpResponse]


def quick_part(budget: str = "draw") -> Callable[[Part], Part]:
    """An action of the front page: open to all, rate-limited, and with any refusal shown in place."""

    def decorate(view: Part) -> Part:
        @login_not_required
        @require_POST
        @wraps(view)
        def guarded(request: HttpRequest) -> HttpResponse:
            if request.user.is_authenticated:
                wait = limits.spend("api", f"{request.user.pk}:{budget}")
            else:
                wait = limits.spend("visitor_draw", f"{limits.visitor(request)}:{budget}")
            if wait:
                return limits.too_many(request, wait)
            try:
                with refusing():
                    return view(request)
            except ValidationError as refusal:
                response = render(request, "squads/draws/refusal.html", {"refusal": " ".join(refusal.messages)})
                response["HX-Reswap"] = "innerHTML show:bottom"
                return retarget(response, "#refusal")

        return guarded

    return decorate


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {"form": QuickForm(), "upload": UploadForm(), "presets": PRESETS, "example": EXAMPLE}
    return render(request, "squads/draws/home.html", context | {"memberships": _memberships(request)})


@quick_part(budget="preview")  # so that typing does not use up the draws
def preview(request: HttpRequest) -> HttpResponse:
    return render(request, "squads/draws/preview.html", _previewed(QuickForm(request.POST)))


@quick_part()
def upload(request: HttpRequest) -> HttpResponse:
    return render(request, "squads/draws/upload.html", UploadForm(request.POST, request.FILES).read())


@quick_part()
def draw(request: HttpRequest) -> HttpResponse:
    form = QuickForm(request.POST)
    context = _previewed(form)
    if form.is_valid():
        with refusals_on(form), refusing():
            quick = QuickDraw.of(draw_split(form.people, form.options, form.rules))
            return _show(request, quick, preview=True, **context)
    return reswap(render(request, "squads/draws/preview.html", context), "none")


@quick_part()
def show(request: HttpRequest) -> HttpResponse:
    return _show(request, current(request))


@quick_part()
def reroll(request: HttpRequest) -> HttpResponse:
    return _show(request, current(request).rerolled())


@quick_part()
def move(request: HttpRequest) -> HttpResponse:
    return _show(request, current(request).moved(MoveForm(request.POST).move()))


@quick_part()
def rename(request: HttpRequest) -> HttpResponse:
    return _show(request, current(request).renamed(request.POST.get("team_names", "").rstrip().splitlines()))


@quick_part()
def download(request: HttpRequest) -> HttpResponse:
    return csv_download("teams", as_csv(summarise(current(request).split), ratings="ratings" in request.POST))


@quick_part()
def save(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return HttpResponseClientRedirect(reverse("login"))
    slug = cleaned(LeagueChoiceForm(request.POST))["league"]
    member = access.load_member(request.user, slug, level=access.ADMIN, kind=access.RATED)
    roster = save_as_roster(member, current(request).split, request.POST.get("roster", ""))
    messages.success(request, f"Saved as the roster {roster.name}.")
    return HttpResponseClientRedirect(reverse("new-draw", args=[member.league.slug], query={"roster": roster.pk}))


def current(request: HttpRequest) -> QuickDraw:
    return QuickDraw.unpack(request.POST.get("state", ""))


def _memberships(request: HttpRequest) -> list[Membership]:
    return list(access.memberships(request.user)) if isinstance(request.user, User) else []


def _previewed(form: QuickForm) -> dict[str, Any]:
    form.is_valid()
    rated = sum(person.rating is not None for person in form.people)
    return {"form": form, "rated": rated, "plan": form.plan(0 if form.faults else len(form.people))}


def _show(request: HttpRequest, quick: QuickDraw, **context: Any) -> HttpResponse:
    split = quick.split
    context |= {
        "state": quick.pack(),
        "summary": summarise(split, ids=range(len(split.people))),
        "managed": [each.league for each in _memberships(request) if each.is_admin and not each.league.is_lol],
        "with_ratings": "ratings" in request.POST,
    }
    return render(request, "squads/draws/result.html", context)
