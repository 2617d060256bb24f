"""The pages for taking one's data away: downloading it and deleting it."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from rosters import limits
from rosters.access import OWNER, READ_WRITE, UserRequest, league_view
from rosters.forms.refusals import refusals_on
from rosters.models import Membership
from squads.leagues import deleting
from squads.leagues.exporting import download_league
from squads.leagues.forms import DeleteAccountForm, DeleteLeagueForm


@league_view(OWNER)
def export_page(request: HttpRequest, member: Membership) -> HttpResponse:
    return render(request, "squads/leagues/export.html")


@league_view(OWNER)
def download(request: HttpRequest, member: Membership) -> FileResponse:
    return download_league(member.league)


@league_view(OWNER, methods=READ_WRITE)
def delete_league(request: HttpRequest, member: Membership) -> HttpResponse:
    form = DeleteLeagueForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            deleting.delete_league(member, **form.cleaned_data)
            messages.success(request, f"{member.league} is deleted.")
            return redirect("leagues")
    return render(request, "squads/leagues/delete.html", {"form": form})


@require_http_methods(READ_WRITE)
@limits.limited_page
def delete_account(request: UserRequest) -> HttpResponse:
    form = DeleteAccountForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            deleting.delete_account(request.user, form.cleaned_data["password"], limits.visitor(request))
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    context = {"form": form, "departure": deleting.departure_of(request.user)}
    return render(request, "squads/leagues/delete_account.html", context)
