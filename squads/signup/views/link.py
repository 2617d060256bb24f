"""What needs no account: a plan's link, and a league's calendar."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rosters.common import limits
from rosters.common.access import READ_WRITE, memberships
from rosters.common.forms import refusals_on
from rosters.common.links import public_url
from rosters.models import Membership
from squads.models import AnswerChange, CalendarFeed, Night, NightPlan
from squads.nights.evening import Evening
from squads.nights.matches import Matches
from squads.nights.recap import recap_of
from squads.sheets.chat import chat_text
from squads.sheets.public import public_groups
from squads.signup import phones, wording
from squads.signup.calendar import calendar_file
from squads.signup.forms import LinkAnswerForm, NameForm, NewcomerForm
from squads.signup.lists import SignUpList
from squads.signup.schedule import TALKED_ABOUT_FOR, programme_of
from squads.signup.services.answers import answer
from squads.signup.services.newcomers import ask_to_be_added
from squads.signup.views.following import render_following


@login_not_required
@never_cache
@require_http_methods(list(READ_WRITE))
@limits.limited_page
def link(request: HttpRequest, token: str) -> HttpResponse:
    plan = NightPlan.objects.select_related("league").filter(token=token).first()
    if plan is None:
        return render(request, "squads/signup/dead_link.html", status=404)
    member = memberships(request.user).filter(league=plan.league).first() if request.user.is_authenticated else None
    if request.method != "POST":
        return _page(request, plan, member)
    if "player" in request.POST and "answer" not in request.POST:
        return _choose_name(request, plan)
    limits.require("sign_up", limits.visitor(request))
    return _answer(request, plan, member) if "answer" in request.POST else _ask(request, plan, member)


@login_not_required
@require_safe
def calendar_feed(request: HttpRequest, token: str) -> HttpResponse:
    feed = get_object_or_404(CalendarFeed.objects.select_related("league"), token=token)
    content = calendar_file(feed.league, public_url("/", request).removesuffix("/"))
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")


def _choose_name(request: HttpRequest, plan: NightPlan) -> HttpResponse:
    """With no player, the phone forgets whose it is."""
    form, response = NameForm(request.POST), redirect(plan)
    chosen = plan.league.players.filter(pk=form.cleaned_data["player"]).first() if form.is_valid() else None
    phones.remember(response, plan.league, chosen)
    return response


def _answer(request: HttpRequest, plan: NightPlan, member: Membership | None) -> HttpResponse:
    form = LinkAnswerForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            night = plan.nights.filter(pk=form.cleaned_data["night"]).first()
            player = plan.league.players.filter(pk=form.cleaned_data["player"]).first()
            if night is None or player is None:
                raise ValidationError("That name or night is no longer here. Look, and answer again.")
            by = member if member and member.user_id == player.user_id else None
            answer(night, player, via=AnswerChange.Via.LINK, by=by, **form.choices)
            response = redirect(plan)
            phones.remember(response, plan.league, player)
            return response
    return _page(request, plan, member, answer_form=form)


def _ask(request: HttpRequest, plan: NightPlan, member: Membership | None) -> HttpResponse:
    form = NewcomerForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            response = redirect(plan)
            phones.remember(response, plan.league, ask_to_be_added(plan, form.cleaned_data["name"]))
            return response
    return _page(request, plan, member, newcomer_form=form)


def _page(request: HttpRequest, plan: NightPlan, member: Membership | None, **forms: Any) -> HttpResponse:
    programme, url = programme_of(plan), public_url(plan.get_absolute_url(), request)
    context = {"plan": plan, "programme": programme, "is_member": bool(member), "newcomer_form": NewcomerForm()}
    if shown := programme.live or programme.upcoming or programme.played:
        news = "Are you in?" if shown.is_planned else "See the teams." if programme.live else "See how it went."
        context |= {"shown": shown, "summary": f"{wording.when_text(shown)}. {news}"}
    own = member.player if member else None
    owner = phones.Owner(own) if own else phones.owner_of(request, plan.league)
    if programme.upcoming:
        context |= _sign_up(programme.upcoming, owner, url) | {"is_logged_in": own}
    if programme.live:
        evening = Evening(programme.live)
        context |= {
            "lobbies": [(public_groups(each), chat_text(each, url)) for each in evening.revisions],
            "matches": evening.kept_teams and Matches(None, evening),
            "own_name": owner.player and owner.player.name,
        }
    elif (played := programme.played) and (recap := recap_of(played)).games:
        context |= {
            "recap": recap,
            "tallies": wording.names_by_tally(recap),
            "recap_text": wording.recap_text(played, recap, url),
            "recap_leads": not programme.upcoming or timezone.now() - played.when < TALKED_ABOUT_FOR,
        }
    nights = [night and (night.pk, night.time_stamp) for night in (programme.live, programme.upcoming)]
    stage = nights, owner.asked_as, context.get("standing")
    return render_following(request, "squads/signup/link.html", context | forms, stage=stage)


def _sign_up(night: Night, owner: phones.Owner, url: str) -> dict[str, Any]:
    listed = SignUpList(night)
    context = {"night": night, "listed": listed, "list_text": wording.list_text(listed, url), "owner": owner}
    if owner.player:
        return context | {"me": owner.player, "standing": listed.standing_of(owner.player.pk)}
    answered = [(pk, each.name) for pk, each in listed.by_player.items()]
    return context | {"names": sorted(listed.unanswered + answered, key=lambda each: each[1].casefold())}
