"""From an invitation link to a member who has their player."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from rosters.accounts.forms import SignUpForm
from rosters.accounts.views.logins import count_sign_up
from rosters.common import limits
from rosters.common.access import READ_WRITE, league_view
from rosters.common.forms import refusals_on
from rosters.leagues.forms.members import ClaimForm
from rosters.leagues.services import claims, invitations
from rosters.models import Invitation, Membership, User


@login_not_required
@require_http_methods(READ_WRITE)
@limits.limited_page
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = invitations.find_invitation(token, limits.visitor(request))
    if invitation is None:
        return render(request, "rosters/leagues/dead_invitation.html", status=404)
    if request.user.is_authenticated:
        return join_as_user(request, invitation, request.user)
    return join_as_newcomer(request, invitation)


def join_as_user(request: HttpRequest, invitation: Invitation, user: User) -> HttpResponse:
    if request.method == "POST":
        try:
            return welcome(request, invitations.accept_invitation(invitation, user))
        except ValidationError as refusal:
            messages.error(request, " ".join(refusal.messages))
    is_in = invitation.league.memberships.filter(user=user).exists()
    return render(request, "rosters/leagues/join.html", {"invitation": invitation, "is_in": is_in})


def join_as_newcomer(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        count_sign_up(request)
        with refusals_on(form):
            member = invitations.accept_as_newcomer(invitation, **form.cleaned_data)
            login(request, member.user)
            return welcome(request, member)
    return render(request, "rosters/leagues/join.html", {"invitation": invitation, "form": form})


def welcome(request: HttpRequest, member: Membership) -> HttpResponse:
    messages.success(request, f"Welcome to {member.league}!")
    return redirect("league" if member.player else "claim-player", member.league.slug)


@league_view(methods=READ_WRITE)
def claim_player(request: HttpRequest, member: Membership) -> HttpResponse:
    if member.player:
        return redirect(member.player)
    form = ClaimForm(member.league, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            name = claims.claim_player(member, **form.cleaned_data).name
            news = f"You now play as {name}." if member.is_admin else f"An admin will confirm that you are {name}."
            messages.success(request, news)
            return redirect(member.league)
    claim = claims.open_claims(member.league).filter(membership=member).first()
    return render(request, "rosters/leagues/claim.html", {"form": form, "claim": claim})
