from collections.abc import Sequence

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from riot_sync.syncs import sync_if_possible
from rosters.common.access import ADMIN, LOL, WRITE, league_view
from rosters.common.downloads import csv_download
from rosters.common.forms import refusals_on
from rosters.common.paging import page_of
from rosters.common.wording import listed
from rosters.files.cells import clean
from rosters.files.problems import quoted
from rosters.groups.views.rosters import report_import
from rosters.models import Membership
from rosters.players.forms.people import PeopleForm
from rosters.players.services.players import add_player
from squads.profiles.exporting import export_players
from squads.profiles.forms import LolPeopleForm, NameForm, PasteForm
from squads.profiles.queries import with_accounts
from squads.profiles.services.adding import import_players, paste_riot_ids

NAMED_IN_A_MESSAGE = 20


def people_form(member: Membership) -> type[PeopleForm]:
    return LolPeopleForm if member.league.is_lol else PeopleForm


def manage_page(request: HttpRequest, member: Membership, **forms: object) -> HttpResponse:
    troubled = member.league.account_links.filter(player=OuterRef("pk")).exclude(account__problem="")
    players = with_accounts(member.league.players.filter(name__icontains=clean(request.GET.get("q", ""))))
    context = {
        "page": page_of(request, players.order_by(Exists(troubled).desc(), Lower("name"), "pk")),
        "paste_form": PasteForm(),
        "name_form": NameForm(),
        "form": people_form(member)(),
    }
    return render(request, "squads/profiles/manage.html", context | forms)


@league_view(ADMIN)
def manage_players(request: HttpRequest, member: Membership) -> HttpResponse:
    return manage_page(request, member)


@league_view(ADMIN, methods=WRITE, kind=LOL)
def paste(request: HttpRequest, member: Membership) -> HttpResponse:
    form = PasteForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            done = paste_riot_ids(member.league, form.cleaned_data["text"])
            for level, words, items in (
                (messages.SUCCESS, "Added", done.added),
                (messages.SUCCESS, "Linked to the player of the same name", done.linked),
                (messages.INFO, "Already here", done.known),
                (messages.WARNING, "Not read as a Riot ID", [quoted(text) for text in done.unread]),
            ):
                if items:
                    messages.add_message(request, level, f"{words}: {first_few(items)}.")
            if done.added or done.linked:
                sync_if_possible(member.league)
            return redirect("manage-players", member.league.slug)
    return manage_page(request, member, paste_form=form)


def first_few(items: Sequence[object]) -> str:
    rest = len(items[NAMED_IN_A_MESSAGE:])
    return listed([*items[:NAMED_IN_A_MESSAGE], f"{rest} more"] if rest else items)


@league_view(ADMIN, methods=WRITE)
def add_by_name(request: HttpRequest, member: Membership) -> HttpResponse:
    form = NameForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, f"Added {add_player(member.league, form.cleaned_data['name'])}.")
            return redirect("manage-players", member.league.slug)
    return manage_page(request, member, name_form=form)


@league_view(ADMIN, methods=WRITE)
def import_list(request: HttpRequest, member: Membership) -> HttpResponse:
    form = people_form(member)(request.POST, request.FILES)
    if form.is_valid():
        with refusals_on(form):
            report_import(request, import_players(member, form.people), form)
            if member.league.is_lol and any(person.riot_ids for person in form.people):
                sync_if_possible(member.league)
            return redirect("manage-players", member.league.slug)
    return manage_page(request, member, form=form)


@league_view(ADMIN)
def export(request: HttpRequest, member: Membership) -> HttpResponse:
    return csv_download(f"{member.league.slug}-players", export_players(member.league))
