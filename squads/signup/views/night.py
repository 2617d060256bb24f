"""A planned night's page, and its buttons."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rosters.common.access import ADMIN, READ_WRITE, WRITE, league_view, locked
from rosters.common.forms import refusals_on
from rosters.common.links import public_url, redirect_back
from rosters.models import Membership
from rosters.tokens import digest
from squads.engine.nights.lobbies import FEWEST_FOR_LOBBIES
from squads.models import AnswerChange, Night
from squads.nights.forms import ASKED_FIRST, FormatFields
from squads.nights.overview import load_night
from squads.nights.views.night import night_context
from squads.results.learning import learn
from squads.signup import wording
from squads.signup.forms import AnswerForm, PasteForm
from squads.signup.lists import SignUpList
from squads.signup.services import answers, newcomers, pasting, starting
from squads.signup.services.changing import require_organiser
from squads.signup.services.plans import plan_of
from squads.signup.views.following import render_following

CHANGES_SHOWN = 50


@league_view()
def night(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    """One address, from planning to recap."""
    return _page(request, member, load_night(member, pk))


@league_view(methods=WRITE)
def answer(request: HttpRequest, member: Membership, pk: int, player_id: int) -> HttpResponse:
    night, player = load_night(member, pk), get_object_or_404(member.league.players, pk=player_id)
    # The organiser's buttons share one form, so each has its `seen` in its address.
    form = AnswerForm(request.GET.dict() | request.POST.dict())
    if form.is_valid():
        with refusals_on(form):
            answers.answer(night, player, via=AnswerChange.Via.SITE, by=member, **form.choices)
            if "seen" in request.GET:
                return redirect(f"{night.get_absolute_url()}?everyone#player-{player.pk}")
            return redirect_back(request, night.get_absolute_url())
    if "guest" not in request.POST or not night.is_planned:
        raise ValidationError(form.errors.as_data())
    return _page(request, member, night, answer_form=form)


@league_view(methods=WRITE)
def undo(request: HttpRequest, member: Membership, pk: int, change_id: int) -> HttpResponse:
    night = load_night(member, pk)
    answers.undo(member, night, get_object_or_404(night.answer_changes, pk=change_id).pk)
    messages.success(request, "That answer is undone.")
    return redirect(night)


@league_view(methods=READ_WRITE, locks=False)
def paste(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    """A list with unknown names is shown back first, for the organiser to say which are guests."""
    night, form = load_night(member, pk), PasteForm(request.POST or None)
    require_organiser(member, night)
    context: dict[str, Any] = {"night": night, "form": form}
    if form.is_valid():
        with refusals_on(form):
            pasted, read = pasting.read_list(member.league, form.cleaned_data["text"]), digest(form.data["text"])
            context |= {"pasted": pasted, "read": read}
            if not pasted.strangers or request.POST.get("read") == read:
                with locked(member):
                    listed = pasting.take_list(member, night, pasted, request.POST.getlist("guests"))
                messages.success(request, " ".join([f"The list is in: {wording.headcount(listed)}.", *pasted.notes]))
                return redirect(night)
    return render(request, "squads/signup/paste.html", context)


@league_view(methods=WRITE, locks=False, before_lock=learn)
def start(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    night = load_night(member, pk)
    form = _format_form(member, night, request.POST, with_lobbies="lobbies" in request.POST)
    if form.is_valid():
        with refusals_on(form):
            starting.start(member, night, **form.cleaned_data)
            return redirect(night)
    if (night := load_night(member, pk)).is_planned:
        return _page(request, member, night, format_form=form)
    raise ValidationError(form.errors.as_data())


@league_view(ADMIN, methods=WRITE)
def answer_newcomer(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    newcomer = get_object_or_404(newcomers.waiting_newcomers(member.league), pk=pk)
    (newcomers.admit if "admit" in request.POST else newcomers.decline)(member, newcomer.pk)
    return redirect_back(request, member.league.get_absolute_url())


def _format_form(member: Membership, night: Night, data: Any, *, with_lobbies: bool) -> FormatFields:
    named = [name for name in ASKED_FIRST if with_lobbies or name != "lobbies"]
    return FormatFields(member.league, named, night, data)


def _page(request: HttpRequest, member: Membership, night: Night, **forms: Any) -> HttpResponse:
    if night.started_at:
        link_fold = {"shows_link": night.plan_id and night.may_cancel(member)}
        started = night_context(request, member, night) | link_fold
        return render_following(request, "squads/nights/night.html", started, stage="started")
    listed, link = SignUpList(night), public_url(plan_of(night).get_absolute_url(), request)
    context = {
        "night": night,
        "listed": listed,
        "list_text": wording.list_text(listed, link),
        "reminder_text": wording.reminder_text(listed, link),
        "me": member.player,
        "standing": member.player and listed.standing_of(member.player.pk),
        "may_start": starting.may_start(member, night) and len(listed.going) > 1,
        "is_early": starting.is_early(night),
        "format_form": _format_form(member, night, None, with_lobbies=len(listed.going) >= FEWEST_FOR_LOBBIES),
        "newcomers": newcomers.waiting_newcomers(member.league) if member.is_admin else [],
    }
    if night.may_cancel(member):
        players = member.league.players.values_list("pk", "name")
        context |= {
            "is_organiser": True,
            "everyone": [(pk, name, listed.word_of(pk), listed.version_of(pk)) for pk, name in players],
            "log": answers.log_of(night, CHANGES_SHOWN),
        }
    stage = night.state, night.time_stamp, bool(listed.answers), context["may_start"], context["standing"]
    return render_following(request, "squads/signup/night.html", context | forms, stage=stage)
