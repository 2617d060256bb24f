from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rosters.common.access import ADMIN, READ_WRITE, WRITE, league_view
from rosters.common.forms import cleaned, refusals_on
from rosters.models import Membership
from squads.nights.overview import load_night
from squads.signup.calendar import renew_feed
from squads.signup.forms import ChangeForm, PlanForm, SeenForm
from squads.signup.schedule import programme_of
from squads.signup.services import plans
from squads.signup.services.changing import require_organiser
from squads.signup.wording import when_text

TEMPLATE = "squads/signup/plan.html"


@league_view(methods=READ_WRITE)
def plan(request: HttpRequest, member: Membership) -> HttpResponse:
    form = PlanForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            choices = plans.last_format(member) | form.choices
            return redirect(plans.plan_night(member, time_zone=str(form.zone), **choices))
    return render(request, TEMPLATE, {"form": form})


@league_view(methods=READ_WRITE)
def change(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    require_organiser(member, night)
    form = ChangeForm(request.POST or None, night)
    if form.is_valid():
        with refusals_on(form):
            plans.change_night(member, night, **form.changes)
            return redirect(night)
    return render(request, TEMPLATE, {"form": form, "night": load_night(member, pk)})


@league_view(methods=WRITE)
def call_off(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    plans.call_off(member, night, **cleaned(SeenForm(request.POST)))
    messages.success(request, f"{when_text(night)} is called off.")
    return redirect(programme_of(plans.plan_of(night)).upcoming or night)


@league_view(methods=WRITE)
def renew_link(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    plans.renew_link(member, night, request.POST.get("seen"))
    messages.success(request, "The old link no longer works. Share the new one.")
    return redirect(night)


@league_view(ADMIN, methods=WRITE)
def renew_calendar(request: HttpRequest, member: Membership) -> HttpResponse:
    renew_feed(member, request.POST.get("seen"))
    messages.success(request, "The calendar has a new address, and the old one no longer works.")
    return redirect("nights", member.league.slug)
