from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from riot_sync.accounts import correct_account, link_account, unlink_account
from riot_sync.models import Account
from riot_sync.syncs import sync_if_possible
from rosters.common.access import ADMIN, LOL, READ_WRITE, WRITE, league_view, require_editable
from rosters.common.forms import refusals_on
from rosters.models import Membership, Player
from rosters.players.services.players import edit_player
from squads.profiles.forms import AccountForm, CorrectionForm, MergeForm, PlayerForm
from squads.profiles.queries import accounts_of, with_accounts
from squads.profiles.services.erasing import erase_player
from squads.profiles.services.merging import merge_players


def editable_player(member: Membership, pk: int) -> Player:
    player = get_object_or_404(with_accounts(member.league.players.all()), pk=pk)
    require_editable(member, player)
    return player


def edit_page(
    request: HttpRequest, member: Membership, pk: int, correction: CorrectionForm | None = None, **forms: object
) -> HttpResponse:
    player = editable_player(member, pk)  # as stored: a refused edit is left on the copy that it was tried on
    blank = {"form": PlayerForm(member, player), "account_form": AccountForm()}
    corrections = [
        correction if correction and correction.account == account else CorrectionForm(account)
        for account in accounts_of(player)
    ]
    context = {"player": player, "corrections": corrections, **blank, **forms}
    return render(request, "squads/profiles/edit.html", context)


@league_view(methods=READ_WRITE)
def edit(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    if request.method != "POST":
        return edit_page(request, member, pk)
    player = editable_player(member, pk)
    form = PlayerForm(member, player, request.POST)
    if form.is_valid():
        with refusals_on(form):
            edit_player(member, player, **form.changes)
            messages.success(request, "Saved.")
            return redirect(player)
    return edit_page(request, member, pk, form=form)


@league_view(methods=WRITE, kind=LOL)
def add_account(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    player, form = editable_player(member, pk), AccountForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            link = link_account(player, form.cleaned_data["riot_id"])
            messages.success(request, f"{link.account} is linked. {sync_words(member)}")
            return redirect("edit-player", member.league.slug, pk)
    return edit_page(request, member, pk, account_form=form)


@league_view(methods=WRITE, kind=LOL)
def edit_account(request: HttpRequest, member: Membership, pk: int, account_pk: int) -> HttpResponse:
    player = editable_player(member, pk)
    account = get_object_or_404(Account, links__player=player, pk=account_pk)
    form = CorrectionForm(account, request.POST)
    if form.is_valid():
        with refusals_on(form):
            corrected = correct_account(player, account, form.cleaned_data["riot_id"])
            messages.success(request, f"{player}’s Riot ID is now {corrected}. {sync_words(member)}")
            return redirect("edit-player", member.league.slug, pk)
    return edit_page(request, member, pk, correction=form)


def sync_words(member: Membership) -> str:
    """Start fetching the games of new accounts, and say how that went."""
    if member.league.is_demo:
        return "A demo league never calls Riot, so no games will come."
    if sync_if_possible(member.league):
        return "The games are on their way."
    return "The games will be fetched once the site has a working Riot key."


@league_view(methods=WRITE, kind=LOL)
def remove_account(request: HttpRequest, member: Membership, pk: int, account_pk: int) -> HttpResponse:
    player = editable_player(member, pk)
    unlink_account(player, get_object_or_404(Account, links__player=player, pk=account_pk))
    return redirect("edit-player", member.league.slug, pk)


@league_view(ADMIN, methods=READ_WRITE)
def merge(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    player = get_object_or_404(member.league.players, pk=pk)
    form = MergeForm(player, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            kept = merge_players(player, form.cleaned_data["into"])
            messages.success(request, f"{player} is now part of {kept}.")
            return redirect(kept)
    return render(request, "squads/profiles/merge.html", {"player": player, "form": form})


@league_view(ADMIN, methods=READ_WRITE)
def erase(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    player = get_object_or_404(member.league.players, pk=pk)
    if request.method != "POST":
        return render(request, "squads/profiles/erase.html", {"player": player})
    erase_player(player)
    messages.success(request, "The player is erased.")
    return redirect("manage-players", member.league.slug)
