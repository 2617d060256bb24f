"""Rounds on the front page. Each view answers from what the browser sends, and keeps none of it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rosters.common.downloads import csv_download
from rosters.common.forms import cleaned
from squads.draws.mixing import mixing_offers
from squads.draws.services.shares import shared_part
from squads.draws.views.quick import answer_form, quick_part, quick_wall
from squads.draws.views.shares import answer_share
from squads.rounds.forms import QuickReplanForm, QuickRoundsForm
from squads.rounds.plans import plan_list
from squads.rounds.quick import QuickRounds
from squads.rounds.summaries import as_csv, summarise


@quick_part()
def plan(request: HttpRequest) -> HttpResponse:
    form = QuickRoundsForm(request.POST)

    def planned() -> HttpResponse:
        made = plan_list(form.people, form.options, form.cleaned_data["rounds"], form.rules, form.reserves)
        return _show(request, QuickRounds(form.people, form.rules, made), form=form)

    return answer_form(request, form, planned)


@quick_part()
def show(request: HttpRequest) -> HttpResponse:
    return _show(request, _current(request))


@quick_part()
def replan(request: HttpRequest) -> HttpResponse:
    quick = _current(request)
    return _show(request, quick.replanned(**cleaned(QuickReplanForm(request.POST, quick))))


@quick_part()
def download(request: HttpRequest) -> HttpResponse:
    return csv_download("rounds", as_csv(summarise(_current(request).plan), ratings="ratings" in request.POST))


@quick_part()
def wall(request: HttpRequest) -> HttpResponse:
    return quick_wall(request, summarise(_current(request).plan)["rounds"], reverse("quick-rounds-share"))


@quick_part()
def share(request: HttpRequest) -> HttpResponse:
    ratings = "ratings" in request.POST
    summary = summarise(_current(request).plan, lambda one: shared_part(one.split, ratings=ratings, ids=one.ids))
    return answer_share(request, {**summary, "notes": []})


def _current(request: HttpRequest) -> QuickRounds:
    return QuickRounds.unpack(request.POST.get("state", ""))


def _show(request: HttpRequest, quick: QuickRounds, **context: Any) -> HttpResponse:
    context |= {
        "state": quick.pack(),
        "summary": summarise(quick.plan),
        "offers": mixing_offers((person.tags for person in quick.people), quick.plan.options),
        "replan": QuickReplanForm(None, quick),
        "is_replanned": quick.is_replanned,
        "with_ratings": "ratings" in request.POST,
    }
    return render(request, "squads/rounds/result.html", context)
