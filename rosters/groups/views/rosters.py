from typing import cast

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rosters.common.access import ADMIN, RATED, READ_WRITE, WRITE, league_view
from rosters.common.downloads import csv_download
from rosters.common.forms import refusals_on
from rosters.common.links import redirect_back
from rosters.common.paging import page_of
from rosters.groups.forms import NewRosterForm, RosterNameForm
from rosters.groups.services import rosters
from rosters.models import Membership, Roster
from rosters.players.forms.choosing import PlayersForm
from rosters.players.forms.people import PeopleForm
from rosters.players.services.players import name_key, players_by_name
from rosters.players.services.ratings import with_ratings

PREVIEW_ROWS = 30


def report_import(request: HttpRequest, done: rosters.Import, form: PeopleForm) -> None:
    """The reader's notes are repeated, for whoever did not wait for the preview."""
    messages.success(request, str(done))
    if form.notes:
        messages.warning(request, " ".join(map(str, form.notes)))


@league_view(ADMIN, methods=READ_WRITE, kind=RATED)
def roster_list(request: HttpRequest, member: Membership) -> HttpResponse:
    form = NewRosterForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            done = rosters.import_people(member, form.people, form.cleaned_data["name"])
            report_import(request, done, form)
            return redirect(cast(Roster, done.roster))
    listed = member.league.rosters.annotate(size=Count("players")).order_by("name")
    return render(request, "rosters/groups/rosters.html", {"form": form, "rosters": listed})


@league_view(ADMIN, methods=READ_WRITE, kind=RATED)
def roster_page(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    roster = get_object_or_404(member.league.rosters, pk=pk)
    form = PeopleForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            report_import(request, rosters.import_people(member, form.people, roster.name), form)
            return redirect(roster)
    context = {
        "roster": roster,
        "form": form,
        "name_form": RosterNameForm(initial={"name": roster.name}),
        "page": page_of(request, with_ratings(roster.players.all(), member)),
        "others": member.league.players.exclude(rosters=roster).values("pk", "name"),
    }
    return render(request, "rosters/groups/roster.html", context)


@league_view(ADMIN, methods=WRITE)
def preview_people(request: HttpRequest, member: Membership) -> HttpResponse:
    form = PeopleForm(request.POST, request.FILES)
    if not (request.FILES or request.POST.get("text", "").strip()):
        return HttpResponse()
    form.full_clean()
    known = players_by_name(member.league)
    rows = [(person, name_key(person.name) not in known) for person in form.people]
    context = {
        "form": form,
        "rows": rows[:PREVIEW_ROWS],
        "new": sum(is_new for _, is_new in rows),
        "unshown": len(rows[PREVIEW_ROWS:]),
    }
    return render(request, "rosters/groups/preview.html", context)


@league_view(ADMIN, methods=WRITE, kind=RATED)
def rename_roster(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    roster = get_object_or_404(member.league.rosters, pk=pk)
    return redirect(rosters.update_roster(roster, request.POST.get("name", "")))


@league_view(ADMIN, methods=WRITE, kind=RATED)
def change_members(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    roster = get_object_or_404(member.league.rosters, pk=pk)
    players = member.league.players.all()
    joining, leaving = (PlayersForm(players, request.POST, prefix=prefix).ticked() for prefix in (None, "leaving"))
    rosters.change_members(roster, joining, leaving)
    return redirect_back(request, roster.get_absolute_url())


@league_view(ADMIN, methods=WRITE, kind=RATED)
def delete_roster(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    roster = get_object_or_404(member.league.rosters, pk=pk)
    rosters.delete_roster(roster)
    messages.success(request, f"{roster.name} is deleted. Its players are still in the league.")
    return redirect("rosters", member.league.slug)


@league_view(ADMIN, kind=RATED)
def export_roster(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    roster = get_object_or_404(member.league.rosters, pk=pk)
    return csv_download(roster.name, rosters.export_roster(roster))
