from django.conf import settings
from django.contrib import messages
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rosters.common.access import ADMIN, READ_WRITE, WRITE, league_view
from rosters.common.forms import refusals_on
from rosters.common.paging import PAGE_SIZE, page_of
from rosters.leagues.forms.members import InvitationForm, MemberForm
from rosters.leagues.services import claims, invitations, members
from rosters.models import Membership


@league_view(ADMIN, methods=READ_WRITE)
def member_list(request: HttpRequest, member: Membership) -> HttpResponse:
    league = member.league
    form = InvitationForm(league, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            invitations.invite(member, **form.cleaned_data)
            messages.success(request, "The invitation is ready. Copy its link and send it.")
            return redirect("members", league.slug)
    everyone = members.with_players(league.memberships.select_related("user")).order_by(Lower("user__username"))
    context = {
        "form": form,
        "page": page_of(request, everyone),
        "claims": claims.open_claims(league)[:PAGE_SIZE],
        "invitations": invitations.open_invitations(league),
        "is_public": bool(settings.PUBLIC_URL),
    }
    return render(request, "rosters/leagues/members.html", context)


@league_view(ADMIN, methods=READ_WRITE)
def edit_member(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    person = get_object_or_404(member.league.memberships.select_related("user"), pk=pk)
    form = MemberForm(member, person, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            members.update_member(member, person, **form.changes)
            messages.success(request, f"Saved {person.user}.")
            has_stepped_down = person == member and not person.is_admin
            return redirect("league" if has_stepped_down else "members", member.league.slug)
    return render(request, "rosters/leagues/member.html", {"form": form, "person": person})


@league_view(methods=WRITE)
def remove_member(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    person = get_object_or_404(member.league.memberships, pk=pk)
    members.remove_member(member, person)
    if pk == member.pk:
        messages.success(request, f"You have left {member.league}.")
        return redirect("leagues")
    messages.success(request, f"{person.user} is out. To keep it so, revoke any invitation that they have seen.")
    return redirect("members", member.league.slug)


@league_view(ADMIN, methods=WRITE)
def revoke_invitation(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    get_object_or_404(member.league.invitations, pk=pk).delete()
    messages.success(request, "That link no longer works.")
    return redirect("members", member.league.slug)


@league_view(ADMIN, methods=WRITE)
def answer_claim(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    claim = get_object_or_404(claims.open_claims(member.league), pk=pk)
    if "approve" in request.POST:
        claims.approve_claim(claim)
        messages.success(request, f"{claim.membership.user} now plays as {claim.player}.")
    else:
        members.refuse_claims(claims.open_claims(member.league).filter(pk=pk))
        messages.success(request, f"Refused. {claim.membership.user} is told, and can pick another player.")
    return redirect("members", member.league.slug)
