"""Importing and exporting results files."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django_htmx.http import HttpResponseClientRedirect

from rosters.common.access import ADMIN, READ_WRITE, league_view
from rosters.common.forms import refusals_on
from rosters.files import MAX_RESULTS_BYTES
from rosters.files.results import read_results_columns
from rosters.models import Membership
from squads.results.exporting import download_results
from squads.results.forms import ImportForm
from squads.results.services.importing import import_results
from squads.results.views.base import show


@league_view(ADMIN, methods=READ_WRITE, locks=False)
def import_page(request: HttpRequest, member: Membership) -> HttpResponse:
    """Sending a file shows what it would change. Only the button under that, which sends `seen`, imports it."""
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    is_partial, summary, columns = "HX-Request" in request.headers, None, None
    if form.is_valid():
        source, options = form.cleaned_data["file"].read(MAX_RESULTS_BYTES + 1), form.options()
        with refusals_on(form):
            summary = import_results(member, source, **options)
        columns = (
            summary.columns if summary else read_results_columns(source, encoding=options["encoding"], told=form.told)
        )
    if summary and form.cleaned_data["seen"]:
        messages.success(request, render_to_string("squads/results/imported.txt", {"summary": summary}).strip())
        done = redirect("results", member.league.slug)
        return HttpResponseClientRedirect(done.url) if is_partial else done
    template = "import_preview" if is_partial and form.is_bound else "import"
    return show(request, member, template, form=form, summary=summary, columns=columns)


@league_view()
def export(request: HttpRequest, member: Membership) -> HttpResponse:
    return download_results(member.league)
