from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject

from rosters.common.access import READ_WRITE, WRITE, league_view
from rosters.common.forms import cleaned
from rosters.common.links import public_url
from rosters.common.paging import page_of
from rosters.models import Membership, Player
from squads.lineups.display import ShownLineUp
from squads.lineups.oracle.reading import OWN_LANE, Section, read_report
from squads.models import Night, Revision, TeamSheet
from squads.nights.evening import Evening, Lobby
from squads.nights.forms import AttendanceForm, FormatForm, RepairForm
from squads.nights.overview import Overview, load_attendance, load_night, nights_of, stamp_of
from squads.nights.recap import numbered, recap_of, results_of
from squads.nights.services import games, repairs
from squads.nights.services import nights as services
from squads.results.learning import learn
from squads.results.strengths import sees_strengths
from squads.sheets.chat import chat_text

NIGHTS_A_PAGE = 20


class ShownLobby(NamedTuple):
    revision: Revision
    has_result: bool
    lineup: ShownLineUp | None
    chat_text: str


@league_view()
def nights(request: HttpRequest, member: Membership) -> HttpResponse:
    page = page_of(request, nights_of(member.league), NIGHTS_A_PAGE)
    return render(request, "squads/nights/list.html", {"page": page})


@league_view()
def night(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    return render(request, "squads/nights/night.html", _night_context(request, member, load_night(member, pk)))


@league_view()
def news(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    """What an open page asks every few seconds."""
    night = load_night(member, pk)
    if request.GET.get("seen") == stamp_of(night):
        return HttpResponse(status=204)
    return render(request, "squads/nights/live.html", _night_context(request, member, night))


@league_view(methods=WRITE, before_lock=learn)
def next_game(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    (games.rematch if "same_teams" in request.POST else games.next_game)(member, night)
    return redirect(night)


@league_view(methods=WRITE)
def skip(request: HttpRequest, member: Membership, pk: int, number: int) -> HttpResponse:
    night = load_night(member, pk)
    games.skip(member, night, number)
    return redirect(night)


@league_view(methods=WRITE)
def attendance(request: HttpRequest, member: Membership, pk: int, player_id: int) -> HttpResponse:
    night = load_night(member, pk)
    services.set_attendance(member, load_attendance(night, player_id), **cleaned(AttendanceForm(request.POST)))
    return redirect(night)


@league_view(methods=READ_WRITE, before_lock=learn)
def repair(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    if request.method == "POST":
        repairs.repair(member, night, **cleaned(RepairForm(request.POST)))
    elif vacancy := repairs.Vacancy.first(member, Evening(night)):
        return render(request, "squads/nights/repair.html", {"night": night, "vacancy": vacancy})
    return redirect(night)


@league_view(methods=WRITE)
def set_format(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    services.set_format(member, night, **cleaned(FormatForm(member.league, request.POST)))
    return redirect(night)


@league_view(methods=WRITE)
def end(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    (services.cancel if "cancel" in request.POST else services.finish)(member, night)
    return redirect(night)


def _night_context(request: HttpRequest, member: Membership, night: Night) -> dict[str, Any]:
    if not night.is_open:
        return {"night": night, "recap": recap_of(night, with_strengths=sees_strengths(member))}
    stamp = stamp_of(night)  # Taken first, so that a change made while the page is put together is still news.
    overview = Overview(member, night)
    return {
        "night": night,
        "stamp": stamp,
        "overview": overview,
        "evening": overview.evening,
        "may_cancel": night.may_cancel(member),
        # Worked out only for the first who sees this stamp; the others share that rendering.
        "lobbies": SimpleLazyObject(lambda: _lobbies(request, overview.evening)),
        "reports": _reports(overview.evening, member.player),
        "results": SimpleLazyObject(lambda: numbered(results_of(night))),
        "form": SimpleLazyObject(lambda: FormatForm(member.league, like=night)),
    }


def _reports(evening: Evening, reader: Player | None) -> dict[int, list[Section]]:
    """By lobby number. Someone who plays gets only their own lobby's."""
    reports = {number: read_report(each, reader) for number, each in enumerate(evening.revisions, 1) if each.report}
    return {number: sections for number, sections in reports.items() if sections[0].kind == OWN_LANE} or reports


def _lobbies(request: HttpRequest, evening: Evening) -> list[ShownLobby]:
    lobbies = evening.current.lobbies if evening.current else []
    return [_shown(request, *pair) for pair in zip(evening.revisions, lobbies, strict=True)]


def _shown(request: HttpRequest, revision: Revision, lobby: Lobby) -> ShownLobby:
    lineup = ShownLineUp(revision) if revision.sheet.kind == TeamSheet.Kind.LINEUP else None
    link = public_url(revision.sheet.get_public_path(), request)
    return ShownLobby(revision, lobby.has_result, lineup, chat_text(revision, link))
