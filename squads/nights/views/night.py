from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters.common.access import league_view
from rosters.common.caching import own_player, per_league
from rosters.common.links import public_url
from rosters.common.paging import page_of
from rosters.models import League, Membership, Player
from squads.engine.nights.lobbies import FEWEST_FOR_LOBBIES
from squads.lineups.display import ShownLineUp, shown_lineup
from squads.lineups.oracle.reading import OWN_LANE, Section, shown_report
from squads.models import Night, Result, Revision, TeamSheet
from squads.nights.evening import Evening, stamp_of
from squads.nights.forms import FormatForm
from squads.nights.overview import Overview, load_night, nights_of
from squads.nights.recap import numbered, recap_of, results_of
from squads.nights.rounds import Lobby
from squads.results.strengths import sees_strengths
from squads.sheets.chat import chat_text

NIGHTS_A_PAGE = 20
QUICK_SCORES = range(8)  # As many as fit across a phone.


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
def news(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    """What an open page asks every few seconds."""
    night = load_night(member, pk)
    if request.GET.get("seen") == stamp_of(night):
        return HttpResponse(status=204)
    return render(request, "squads/nights/live.html", night_context(request, member, night))


def night_context(request: HttpRequest, member: Membership, night: Night) -> dict[str, Any]:
    if not night.is_open:
        return {"night": night, "recap": recap_of(night, with_strengths=sees_strengths(member))}
    stamp = stamp_of(night)  # Taken first, so that a change made while the page is put together is still news.
    evening, results = shown_evening(member.league, night, stamp)
    return {
        "night": night,
        "stamp": stamp,
        "overview": Overview(member, evening),
        "evening": evening,
        "may_cancel": night.may_cancel(member),
        "lobbies": _lobbies(request, evening),
        "reports": _reports(evening, own_player(member)),
        "results": results,
        "format_form": lambda: FormatForm(member.league, _format_fields(evening), night),  # Mostly it is cached.
        "fixtures_form": FormatForm(member.league, ["fixtures"], night) if evening.kept_teams else None,
        "quick_scores": QUICK_SCORES,
    }


@per_league
def shown_evening(league: League, night: Night, stamp: str) -> tuple[Evening, list[tuple[int, Result]]]:
    """After each change, every phone in the room asks for the same evening."""
    evening = Evening(night)
    return evening, numbered(evening, results_of(night))


def _format_fields(evening: Evening) -> list[str]:
    """Those that mean something tonight. Who plays next is chosen beside the match."""
    night = evening.night
    wanted = {
        "team_count": True,
        "team_size": True,
        "extra_player": bool(night.extra_player),
        "lobbies": night.allows_lobbies and len(evening.present) >= FEWEST_FOR_LOBBIES,
        "fresh": True,
    }
    return [name for name, is_wanted in wanted.items() if is_wanted]


def _reports(evening: Evening, reader: Player | None) -> dict[int, list[Section]]:
    """By lobby number. Someone who plays gets only their own lobby's."""
    league = evening.night.league
    reports = {
        number: sections
        for number, each in enumerate(evening.revisions, 1)
        if each.sheet.kind == TeamSheet.Kind.LINEUP and (sections := shown_report(league, each).sections(reader))
    }
    return {number: sections for number, sections in reports.items() if sections[0].kind == OWN_LANE} or reports


def _lobbies(request: HttpRequest, evening: Evening) -> list[ShownLobby]:
    lobbies = evening.current.lobbies if evening.current else []
    return [_shown(request, *pair) for pair in zip(evening.revisions, lobbies, strict=True)]


def _shown(request: HttpRequest, revision: Revision, lobby: Lobby) -> ShownLobby:
    lineup = shown_lineup(revision.sheet.league, revision) if revision.sheet.kind == TeamSheet.Kind.LINEUP else None
    link = public_url(revision.sheet.get_public_path(), request)
    return ShownLobby(revision, lobby.has_result, lineup, chat_text(revision, link))
