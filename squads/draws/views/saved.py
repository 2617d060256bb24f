"""A league's Teams tab, and the page of one saved draw."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rosters.common.access import READ_WRITE, WRITE, league_view
from rosters.common.forms import cleaned, refusals_on
from rosters.common.links import redirect_back
from rosters.common.paging import page_of
from rosters.models import Membership, Player, Roster
from rosters.players.queries import chosen_roster
from squads.draws.entrants import permitted
from squads.draws.forms import MixingForm, MoveForm, SavedDrawForm, SeenForm
from squads.draws.mixing import MixingOffer, mixing_offers
from squads.draws.options import Options
from squads.draws.presets import PRESETS
from squads.draws.queries import draws_of, history, last_revision, load_draw, load_revision
from squads.draws.revisions import download_for, inputs_of, summary_for
from squads.draws.services import saved
from squads.models import RoundsPlan, TeamSheet
from squads.results.learning import learn
from squads.results.services.recording import sheet_results
from squads.results.strengths import sees_strengths

DRAWS_A_PAGE = 10
REVISIONS_A_PAGE = 20

Form = TypeVar("Form", bound=SavedDrawForm)


@league_view(methods=READ_WRITE, locks=False, before_lock=learn)
def new_draw(request: HttpRequest, member: Membership) -> HttpResponse:
    def make(form: SavedDrawForm, players: list[Player], roster: Roster | None) -> TeamSheet:
        return saved.make_draw(member, players, form.options, roster=roster).revision.sheet

    return who_is_here(request, member, SavedDrawForm, make, "squads/draws/new.html", history(member.league))


def who_is_here(
    request: HttpRequest,
    member: Membership,
    form_class: type[Form],
    make: Callable[[Form, list[Player], Roster | None], TeamSheet | RoundsPlan],
    template: str,
    earlier: QuerySet[Any],
) -> HttpResponse:
    """The page on which one ticks players and chooses options. It leads on to whatever `make` makes of them."""
    league = member.league
    rosters, roster = chosen_roster(request, member)
    if "roster" not in request.GET:
        last = draws_of(league).first()
        roster = last.roster if last else next(iter(rosters), None)
    candidates = (roster or league).players.all()
    ticked: set[str] | None
    if request.method == "POST":
        form, ticked = form_class(request.POST), set(request.POST.getlist("players"))
        if form.is_valid():
            with refusals_on(form):
                players = [player for player in candidates if str(player.pk) in ticked]
                return redirect(make(form, players, roster))
    else:
        options, ticked = _as_last_time(member, roster)
        form = form_class.showing(options)
    if not sees_strengths(member):
        form.hide_what_tells_ratings()
    listed = list(candidates.values_list("pk", "name", "tags"))
    rows = [(str(pk), name, ticked is None or str(pk) in ticked) for pk, name, _ in listed]
    mixing = Options(**cleaned(MixingForm(form.data)))
    here = sum(is_here for *_, is_here in rows)
    context = {
        "form": form,
        "here": here,
        "plan": {} if form.errors else form.plan(here),
        "offers": _offers(member, (tags for *_, tags in listed), mixing),
        "presets": PRESETS,
        "rosters": rosters,
        "roster": roster,
        "candidates": rows,
        "page": page_of(request, earlier, DRAWS_A_PAGE),
    }
    return render(request, template, context)


@league_view(methods=WRITE, locks=False)
def sizes(request: HttpRequest, member: Membership) -> HttpResponse:
    form, here = SavedDrawForm(request.POST), len(request.POST.getlist("players"))
    return render(request, "squads/draws/plan.html", {"form": form, "here": here, "plan": form.plan(here)})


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
        "is_open": revision == sheet.latest and not sheet_results(sheet.pk),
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


def _as_last_time(member: Membership, roster: Roster | None) -> tuple[Options, set[str] | None]:
    """The options and the ids of those who were here. With no last time, everyone is."""
    last = last_revision(member.league, roster)
    if last is None:
        return Options(teams=2), None
    options = permitted(member, inputs_of(last).options)
    if last.sheet.rounds.exists():  # A night balances by totals for a reason of its own.
        options = replace(options, measure="average")
    return options, set(map(str, last.seats.values_list("player_id", flat=True)))
