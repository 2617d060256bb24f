"""An admin's first pages: what to do next."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from rosters.common import limits
from rosters.common.access import ADMIN, OWNER, READ_WRITE, UserRequest, league_view, memberships, site_admin_view
from rosters.common.forms import refusals_on
from rosters.leagues.services.claims import open_claims
from rosters.leagues.services.leagues import require_may_create
from rosters.models import Membership
from squads.discord.services import webhook_of
from squads.lifecycle import services
from squads.lifecycle.checklist import steps_for
from squads.lifecycle.forms import DeleteAccountForm, DeleteLeagueForm, ImportLeagueForm
from squads.lifecycle.moving import importing
from squads.lifecycle.moving.exporting import download_league


@site_admin_view
@require_safe
def checklist(request: UserRequest) -> HttpResponse:
    first = memberships(request.user).exclude(level=Membership.Level.MEMBER).first()
    steps = steps_for(request.user, first.league if first else None)
    return render(request, "squads/lifecycle/checklist.html", {"steps": steps})


@league_view(ADMIN)
def manage(request: HttpRequest, member: Membership) -> HttpResponse:
    context = {
        "steps": steps_for(member.user, member.league),
        "claims": open_claims(member.league).count(),
        "webhook": webhook_of(member.league),
    }
    return render(request, "squads/lifecycle/manage.html", context)


@league_view(OWNER)
def export_page(request: HttpRequest, member: Membership) -> HttpResponse:
    return render(request, "squads/lifecycle/export.html")


@league_view(OWNER)
def download(request: HttpRequest, member: Membership) -> FileResponse:
    return download_league(member.league)


@require_http_methods(READ_WRITE)
def import_league(request: UserRequest) -> HttpResponse:
    require_may_create(request.user)
    form = ImportLeagueForm(request.POST, request.FILES) if request.method == "POST" else ImportLeagueForm()
    if form.is_valid():
        with refusals_on(form):
            league = importing.import_league(request.user, **form.cleaned_data)
            messages.success(
                request, f"{league} is here. Logins do not move with a league, so invite its members again."
            )
            return redirect(league)
    return render(request, "squads/lifecycle/import.html", {"form": form})


@league_view(OWNER, methods=READ_WRITE)
def delete_league(request: HttpRequest, member: Membership) -> HttpResponse:
    form = DeleteLeagueForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            services.delete_league(member, **form.cleaned_data)
            messages.success(request, f"{member.league} is deleted.")
            return redirect("leagues")
    return render(request, "squads/lifecycle/delete.html", {"form": form})


@require_http_methods(READ_WRITE)
@limits.limited_page
def delete_account(request: UserRequest) -> HttpResponse:
    form = DeleteAccountForm(request.user, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            services.delete_account(request.user, form.cleaned_data["password"], limits.visitor(request))
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    context = {"form": form, "departure": services.departure_of(request.user)}
    return render(request, "squads/lifecycle/delete_account.html", context)
