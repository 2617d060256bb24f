"""The quick draw. Each view answers from what the browser sends, and keeps none of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from http import HTTPStatus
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
from squads.draws.forms import MoveForm, QuickForm, RosterChoiceForm, UploadForm
from squads.draws.mixing import mixing_offers
from squads.draws.presets import EXAMPLE, PRESETS
from squads.draws.quick import QuickDraw
from squads.draws.refusals import refusing
from squads.draws.services.rosters import plan_roster
from squads.draws.splits import draw_split
from squads.draws.summaries import Board, as_csv, summarise
from squads.draws.walls import wall_groups
from squads.sheets.wall import wall_page

Part = Callable[[HttpRequest], HttpResponse]


def quick_part(budget: str = "draw") -> Callable[[Part], Part]:
    """An action of the quick draw: open to all, rate-limited, and with any refusal shown in place."""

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
    form = QuickForm(request.POST)
    form.full_clean()
    return render(request, "squads/draws/preview.html", {"form": form})


@quick_part()
def upload(request: HttpRequest) -> HttpResponse:
    return render(request, "squads/draws/upload.html", UploadForm(request.POST, request.FILES).read())


@quick_part()
def draw(request: HttpRequest) -> HttpResponse:
    return _drawn(
        request, lambda form: QuickDraw.of(draw_split(form.people, form.options, form.rules, reserves=form.reserves))
    )


@quick_part()
def show(request: HttpRequest) -> HttpResponse:
    return _show(request, current(request))


@quick_part()
def reroll(request: HttpRequest) -> HttpResponse:
    quick = current(request)

    def again(form: QuickForm) -> QuickDraw:
        keeps_seed = form.cleaned_data["seed"] is None
        options = replace(form.options, seed=quick.split.options.seed) if keeps_seed else form.options
        return quick.rerolled(form.people, options, form.rules, form.reserves)

    return _drawn(request, again)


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
def wall(request: HttpRequest) -> HttpResponse:
    return quick_wall(request, [summarise(current(request).split)], reverse("quick-share"))


def quick_wall(request: HttpRequest, rounds: Sequence[Board], share_url: str) -> HttpResponse:
    groups, context = list(map(wall_groups, rounds)), {"state": request.POST["state"], "share_url": share_url}
    return wall_page(request, "The teams", groups, back=reverse("quick"), template="squads/draws/wall.html", **context)


@quick_part()
def save(request: HttpRequest) -> HttpResponse:
    """Keeps the list and the rules as they stand in the form."""
    if not isinstance(request.user, User):
        return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
    choice, form = cleaned(RosterChoiceForm(request.POST)), QuickForm(request.POST)
    member = access.load_member(request.user, choice["league"], level=access.ADMIN, kind=access.RATED)
    if not (form.is_valid() and form.people):
        raise ValidationError([*map(str, form.reading.problems)] or form.problems or "The list is empty.")
    with access.locked(member):
        plan = plan_roster(member, form.reading.found, form.rules, choice["roster"])
        if plan.must_ask(choice["seen"] or choice["keep"]):
            asking = render(request, "rosters/groups/import_changes.html", {"plan": plan, "is_asking": True})
            return retarget(asking, "#roster-changes")
        roster = plan.carry_out(keep=bool(choice["keep"])).roster
    assert roster is not None
    messages.success(request, f"Saved as the roster {roster.name}.")
    return HttpResponseClientRedirect(reverse("new-night", args=[member.league.slug], query={"roster": roster.pk}))


def current(request: HttpRequest) -> QuickDraw:
    return QuickDraw.unpack(request.POST.get("state", ""))


def _memberships(request: HttpRequest) -> list[Membership]:
    return list(access.memberships(request.user)) if isinstance(request.user, User) else []


def _drawn(request: HttpRequest, make: Callable[[QuickForm], QuickDraw]) -> HttpResponse:
    form = QuickForm(request.POST)
    return answer_form(request, form, lambda: _show(request, make(form), form=form))


def answer_form(request: HttpRequest, form: QuickForm, answer: Callable[[], HttpResponse]) -> HttpResponse:
    """New teams from the form, or else its problems, with the teams on the page left as they are."""
    if form.is_valid():
        with refusals_on(form), refusing():
            return answer()
    return reswap(render(request, "squads/draws/preview.html", {"form": form}), "none")


def _show(request: HttpRequest, quick: QuickDraw, **context: Any) -> HttpResponse:
    split = quick.split
    context |= {
        "state": quick.pack(),
        "summary": summarise(split, ids=range(len(split.people))),
        "offers": mixing_offers((person.tags for person in split.people), split.options),
        "is_uneven": split.balanced and len(set(map(len, split.draw.teams))) > 1,
        "managed": [each.league for each in _memberships(request) if each.is_admin and not each.league.is_lol],
        "with_ratings": "ratings" in request.POST,
    }
    return render(request, "squads/draws/result.html", context)
