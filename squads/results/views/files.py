"""Importing and exporting results files."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django_htmx.http import HttpResponseClientRedirect

from rosters.common.access import ADMIN, READ_WRITE, league_view
from rosters.common.forms import refusals_on
from rosters.files import MAX_RESULTS_BYTES
from rosters.models import Membership
from squads.results.exporting import download_results
from squads.results.forms import ImportForm
from squads.results.services.importing import import_results
from squads.results.views.base import show


@league_view(ADMIN, methods=READ_WRITE, locks=False)
def import_page(request: HttpRequest, member: Membership) -> HttpResponse:
    """Sending a file shows what it would change. Only the button under that, which sends `seen`, imports it."""
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    is_partial, summary = "HX-Request" in request.headers, None
    if form.is_valid():
        with refusals_on(form):
            summary = import_results(member, form.cleaned_data["file"].read(MAX_RESULTS_BYTES + 1), **form.options())
    if summary and form.cleaned_data["seen"]:
        messages.success(request, render_to_string("squads/results/imported.txt", {"summary": summary}).strip())
        done = redirect("results", member.league.slug)
        return HttpResponseClientRedirect(done.url) if is_partial else done
    template = "import_preview" if is_partial and form.is_bound else "import"
    return show(request, member, template, form=form, summary=summary)


@league_view()
def export(request: HttpRequest, member: Membership) -> HttpResponse:
    return download_results(member.league)
