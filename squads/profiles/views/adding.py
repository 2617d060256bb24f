"""The box that adds people to a league. Its list is read before the lock is taken."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from rosters.common.access import ADMIN, WRITE, league_view, locked
from rosters.common.forms import refusals_on
from rosters.groups.forms import ImportForm
from rosters.groups.imports.plan import ImportPlan
from rosters.models import Membership
from rosters.players.queries import sheet_url
from squads.profiles.services.adding import plan_import, sync_new_accounts
from squads.profiles.views.managing import Scope, addressed_roster, sheet_page

PREVIEW = "squads/profiles/manage/preview.html"


@league_view(ADMIN, methods=WRITE, locks=False)
def preview_people(request: HttpRequest, member: Membership) -> HttpResponse:
    form, plan = ImportForm(member.league, request.POST, request.FILES), None
    if form.is_ready():
        with refusals_on(form):
            plan = _plan(request, member, form)
    return render(request, PREVIEW, {"form": form, "plan": plan})


@league_view(ADMIN, methods=WRITE, locks=False)
def import_players(request: HttpRequest, member: Membership) -> HttpResponse:
    form, plan = ImportForm(member.league, request.POST, request.FILES), None
    if form.is_ready():
        with refusals_on(form), locked(member):
            plan = _plan(request, member, form)
            if not plan.must_ask(form.cleaned_data["seen"] or form.cleaned_data["keep"]):
                return _carry_out(request, plan, form)
    elif not (form.errors or form.reading):
        form.add_error(None, "Type some names, or choose a file.")
    context = {"form": form, "plan": None if form.errors else plan, "is_asking": True}
    return (
        render(request, PREVIEW, context) if "HX-Request" in request.headers else sheet_page(request, member, **context)
    )


def _plan(request: HttpRequest, member: Membership, form: ImportForm) -> ImportPlan:
    roster = form.cleaned_data.get("roster") or addressed_roster(request, member) or Scope.of(request, member).sole
    return plan_import(member, form.people, roster)


def _carry_out(request: HttpRequest, plan: ImportPlan, form: ImportForm) -> HttpResponse:
    done = plan.carry_out(keep=bool(form.cleaned_data["keep"]))
    sync_new_accounts(plan)
    messages.success(request, str(done))
    if form.reading and (notes := form.reading.found.notes):  # For whoever did not wait for the panel.
        messages.warning(request, " ".join(map(str, notes)))
    is_named = plan.roster_name or request.GET.get("roster")
    url = done.roster.get_absolute_url() if done.roster and is_named else sheet_url(plan.league)
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)
