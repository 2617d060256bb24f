"""The pages under the Standings tab that only admins have."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils import timezone

from rosters.common.access import ADMIN, READ_WRITE, WRITE, league_view
from rosters.common.forms import refusals_on
from rosters.files import MAX_RESULTS_BYTES
from rosters.models import Membership
from squads.results.forms import ImportForm, SeasonForm
from squads.results.services.importing import import_results
from squads.results.services.seasons import start_season, update_season
from squads.results.views.standings import show


@league_view(ADMIN, methods=READ_WRITE)
def import_page(request: HttpRequest, member: Membership) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    preview, summary = "preview" in request.POST, None
    if form.is_valid():
        data = form.cleaned_data
        content = data["file"].read(MAX_RESULTS_BYTES + 1)
        with refusals_on(form):
            summary = import_results(
                member, content, encoding=data["encoding"] or None, undated_at=data["undated_at"], preview=preview
            )
    if summary and not preview:
        messages.success(request, render_to_string("squads/results/imported.txt", {"summary": summary}).strip())
        return redirect("results", member.league.slug)
    return show(request, member, "import_preview" if preview else "import", form=form, summary=summary)


@league_view(ADMIN, methods=READ_WRITE)
def seasons_page(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SeasonForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            start_season(member.league, **form.cleaned_data)
            return redirect("seasons", member.league.slug)
    return show(request, member, "seasons", form=form, seasons=member.league.seasons.all())


@league_view(ADMIN, methods=READ_WRITE)
def season_page(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    season = get_object_or_404(member.league.seasons, pk=pk)
    starts_at = timezone.localtime(season.starts_at).replace(second=0, microsecond=0)
    form = SeasonForm(request.POST or None, initial={"name": season.name, "starts_at": starts_at})
    form.fields["starts_at"].help_text = "It runs until the next season starts."
    if form.is_valid():
        with refusals_on(form):
            update_season(season, **{field: form.cleaned_data[field] for field in form.changed_data})
            return redirect("seasons", member.league.slug)
    return show(request, member, "season", form=form, season=season)


@league_view(ADMIN, methods=WRITE)
def delete_season(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    get_object_or_404(member.league.seasons, pk=pk).delete()
    return redirect("seasons", member.league.slug)
