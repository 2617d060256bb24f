from collections.abc import Mapping
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters.common.access import league_view
from rosters.common.paging import page_of
from rosters.models import Membership
from rosters.players.services.players import name_key
from squads.profiles.table import Column, columns_for, league_rows, sorted_rows

NEWS_SHOWN = 9
SEARCH_FROM = 25


class Heading(NamedTuple):
    """`order` is the value for aria-sort, and `link` the sort that a click asks for."""

    column: Column
    order: str
    link: str


@league_view()
def league_home(request: HttpRequest, member: Membership) -> HttpResponse:
    rows, columns = league_rows(member.league), columns_for(member)
    sort = request.GET.get("sort", "")
    if sort.removeprefix("-") not in columns:
        sort = "-score" if member.league.is_lol else "name"
    wanted = name_key(request.GET.get("q", ""))
    matching = [row for row in rows if wanted in name_key(row.name)]
    found = sorted_rows(matching, columns[sort.removeprefix("-")], descending=sort[0] == "-")
    news = sorted((row for row in rows if row.changes), key=lambda row: -row.changes.games)
    context = {
        "page": page_of(request, found),
        "has_player": any(row.user_id == member.user_id for row in rows),
        "headings": headings(columns, sort),
        "players": len(rows),
        "is_searchable": len(rows) >= SEARCH_FROM,
        "news": news[:NEWS_SHOWN],
        "more_news": len(news[NEWS_SHOWN:]),
    }
    kind = "lol" if member.league.is_lol else "rated"
    return render(request, f"squads/profiles/league_{kind}.html", context)


def headings(columns: Mapping[str, Column], sort: str) -> list[Heading]:
    def heading(key: str, column: Column) -> Heading:
        if sort == key:
            return Heading(column, "ascending", f"-{key}")
        if sort == f"-{key}":
            return Heading(column, "descending", key)
        return Heading(column, "", f"-{key}" if column.is_number else key)

    return [heading(key, column) for key, column in columns.items()]
