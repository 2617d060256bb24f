"""A league's saved draws, and the page of one."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rosters.common.access import WRITE, league_view
from rosters.common.forms import cleaned
from rosters.common.links import redirect_back
from rosters.common.paging import page_of
from rosters.models import Membership
from squads.draws.forms import MixingForm, MoveForm, SeenForm
from squads.draws.mixing import MixingOffer, mixing_offers
from squads.draws.options import Options
from squads.draws.queries import history, load_draw, load_revision
from squads.draws.revisions import download_for, inputs_of, summary_for
from squads.draws.services import saved
from squads.models import TeamSheet
from squads.results.learning import learn
from squads.results.queries import shown_results

DRAWS_A_PAGE = 10
REVISIONS_A_PAGE = 20


@league_view()
def earlier(request: HttpRequest, member: Membership) -> HttpResponse:
    return render(
        request, "squads/draws/history.html", {"page": page_of(request, history(member.league), DRAWS_A_PAGE)}
    )


@league_view()
def draw(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    return _draw_page(request, member, load_draw(member.league, pk))


def _draw_page(request: HttpRequest, member: Membership, sheet: TeamSheet, **typed: Any) -> HttpResponse:
    revision = load_revision(sheet, request.GET.get("revision"))
    revisions = sheet.revisions.order_by("-number").select_related("created_by").defer("inputs", "outcome")
    context = {
        "sheet": sheet,
        "revision": revision,
        "is_latest": revision == sheet.latest,
        "is_open": revision == sheet.latest and not shown_results(member.league, sheet.pk),
        "summary": summary_for(member, revision),
        "offers": _offers(member, (seat.player.tags for seat in revision.seating), inputs_of(revision).options),
        "page": page_of(request, revisions, REVISIONS_A_PAGE),
    }
    return render(request, "squads/draws/draw.html", context | typed)


@league_view()
def download(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    revision = load_revision(load_draw(member.league, pk), request.GET.get("revision"))
    return download_for(member, revision, ratings="ratings" in request.GET)


@league_view(methods=WRITE, locks=False, before_lock=learn)
def reroll(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    sheet, mixing = load_draw(member.league, pk), cleaned(MixingForm(request.POST)) if "remix" in request.POST else {}
    saved.reroll(member, sheet, seen=_seen(request), **mixing)
    return _back(request, sheet)


@league_view(methods=WRITE, locks=False, before_lock=learn)
def move(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    sheet = load_draw(member.league, pk)
    saved.move_player(member, sheet, MoveForm(request.POST).move(), seen=_seen(request))
    return _back(request, sheet)


@league_view(methods=WRITE)
def rename(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    sheet, typed = load_draw(member.league, pk), request.POST.get("team_names", "")
    try:
        saved.rename_teams(member, sheet, typed.rstrip().splitlines(), seen=_seen(request))
    except ValidationError as refusal:
        return _draw_page(request, member, sheet, typed_names=typed, name_errors=refusal.messages)
    return _back(request, sheet)


def _seen(request: HttpRequest) -> int:
    return int(cleaned(SeenForm(request.POST))["revision"])


def _offers(member: Membership, people_tags: Iterable[Iterable[str]], options: Options) -> list[MixingOffer]:
    return mixing_offers(people_tags, options) if member.sees_ratings else []


def _back(request: HttpRequest, sheet: TeamSheet) -> HttpResponse:
    """The draw's own page updates in place through htmx. A plain form goes back to the page that it is on."""
    return redirect(sheet) if "HX-Request" in request.headers else redirect_back(request, sheet.get_absolute_url())
