from collections.abc import Mapping
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rosters.common.access import league_view
from rosters.common.paging import page_of
from rosters.models import Membership
from rosters.players.services.players import name_key
from squads.profiles.table import Column, columns_for, league_rows, sorted_rows

SEARCH_FROM = 25


class Heading(NamedTuple):
    """`order` is the value for aria-sort, and `link` the sort that a click asks for."""

    column: Column
    order: str
    link: str


@league_view()
def player_table(request: HttpRequest, member: Membership) -> HttpResponse:
    rows, columns = league_rows(member.league), columns_for(member)
    sort = request.GET.get("sort", "")
    if sort.removeprefix("-") not in columns:
        sort = "-score" if member.league.is_lol else "name"
    wanted = name_key(request.GET.get("q", ""))
    matching = [row for row in rows if wanted in name_key(row.name)]
    found = sorted_rows(matching, columns[sort.removeprefix("-")], descending=sort[0] == "-")
    context = {
        "page": page_of(request, found),
        "headings": headings(columns, sort),
        "players": len(rows),
        "is_searchable": len(rows) >= SEARCH_FROM,
    }
    kind = "lol" if member.league.is_lol else "rated"
    return render(request, f"squads/profiles/table_{kind}.html", context)


def headings(columns: Mapping[str, Column], sort: str) -> list[Heading]:
    def heading(key: str, column: Column) -> Heading:
        if sort == key:
            return Heading(column, "ascending", f"-{key}")
        if sort == f"-{key}":
            return Heading(column, "descending", key)
        return Heading(column, "", f"-{key}" if column.is_number else key)

    return [heading(key, column) for key, column in columns.items()]
