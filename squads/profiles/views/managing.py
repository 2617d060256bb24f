"""Manage › Players: one sheet with the players, the box that adds more, and the rules."""

from dataclasses import dataclass
from typing import Any, Self

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize

from rosters.common.access import ADMIN, RATED, READ_WRITE, WRITE, league_view
from rosters.common.downloads import csv_download
from rosters.common.forms import refusals_on
from rosters.common.paging import page_of
from rosters.files.cells import clean
from rosters.groups.forms import ImportForm, RosterNameForm, RuleForm
from rosters.groups.services import rosters, rules
from rosters.models import Membership, Player, Roster
from rosters.players.forms.sheet import SheetForm, rows_in
from rosters.players.queries import chosen_roster, sheet_url
from rosters.players.services import ratings
from rosters.players.services.players import update_player
from squads.profiles.exporting import export_players
from squads.profiles.queries import with_accounts

SELECTIONS = {"stale": {"is_stale": True}, "unrated": {"own_rating__isnull": True}}
FILTERS = ("q", "only")
FILTERS_FROM = 15


@dataclass(frozen=True)
class Scope:
    """`chosen` is the roster in the address. `sole` is a club's only one, with all its regulars: it is not shown."""

    rosters: list[Roster]
    chosen: Roster | None
    sole: Roster | None

    @classmethod
    def of(cls, request: HttpRequest, member: Membership) -> Self:
        known, chosen = chosen_roster(request, member)
        outside = member.league.players.filter(is_guest=False, rosters=None)
        return cls(known, chosen, known[0] if len(known) == 1 and not chosen and not outside.exists() else None)

    @property
    def roster(self) -> Roster | None:
        return self.chosen or self.sole


def sheet_page(request: HttpRequest, member: Membership, **forms: Any) -> HttpResponse:
    league, scope = member.league, Scope.of(request, member)
    everyone = (scope.chosen or league).players.all()
    found = everyone.filter(name__icontains=clean(request.GET.get("q", "")))
    count = everyone.count()
    context = {
        "scope": scope,
        "count": count,
        "has_filters": count >= FILTERS_FROM or any(request.GET.get(name) for name in FILTERS),
        "form": ImportForm(league),
        "rules": rules.rules_for(league, scope.roster),
        "rule_form": RuleForm(league, scope.chosen),
        **(_accounts(request, member, found) if league.is_lol else _ratings(request, member, found)),
    }
    if scope.chosen:
        context["name_form"] = RosterNameForm(scope.chosen)
        context["others"] = league.players.exclude(rosters=scope.chosen).values("pk", "name")
    return render(request, "squads/profiles/manage.html", context | forms)


def _accounts(request: HttpRequest, member: Membership, players: QuerySet[Player]) -> dict[str, Any]:
    troubled = member.league.account_links.filter(player=OuterRef("pk")).exclude(account__problem="")
    return {"page": page_of(request, with_accounts(players).order_by(Exists(troubled).desc(), Lower("name"), "pk"))}


def _ratings(request: HttpRequest, member: Membership, players: QuerySet[Player]) -> dict[str, Any]:
    rated = ratings.with_ratings(players, member)
    page = page_of(request, rated.filter(**SELECTIONS.get(request.GET.get("only", ""), {})))
    return {
        "page": page,
        "sheet": SheetForm(page),
        "raters": ratings.raters_of(member.league),
        "stale": rated.filter(**SELECTIONS["stale"]).count(),
        "stale_days": ratings.STALE_AFTER.days,
    }


@league_view(ADMIN)
def manage_players(request: HttpRequest, member: Membership) -> HttpResponse:
    return sheet_page(request, member)


@league_view(ADMIN, methods=READ_WRITE, kind=RATED)
def save_sheet(request: HttpRequest, member: Membership) -> HttpResponse:
    """The filters, the pager and Take off send the sheet too, so that they lose no typing."""
    query = request.GET.dict()
    if request.method == "POST":
        ids = rows_in(request.POST)
        sheet = SheetForm(ratings.with_ratings(member.league.players.filter(pk__in=ids), member), request.POST)
        if not sheet.is_valid():
            messages.error(request, "Nothing is saved yet: see the marked boxes.")
            return sheet_page(request, member, sheet=sheet)
        _save(request, member, sheet)
        if gone := len(ids) - len(sheet.players):
            messages.warning(request, f"{gone} of these players {pluralize(gone, 'is,are')} no longer in the league.")
        filters = {name: request.POST.get(name, query.get(name, "")) for name in FILTERS}
        is_same = all(value == query.get(name, "") for name, value in filters.items())
        query |= filters | {"page": request.POST.get("page", query.get("page", "")) if is_same else ""}
    return redirect(sheet_url(member.league, {name: value for name, value in query.items() if value}))


def _save(request: HttpRequest, member: Membership, sheet: SheetForm) -> None:
    if sheet.ratings:
        ratings.rate_players(member, sheet.ratings)
    for player, tags in sheet.tags.items():
        update_player(player, tags=tags)
    if changed := len(sheet.ratings.keys() | sheet.tags.keys()):
        messages.success(request, f"Saved the changes to {changed} player{pluralize(changed)}.")
    leaving = [player for player in sheet.players if str(player.pk) == request.POST.get("leaving")]
    if leaving and (roster := chosen_roster(request, member)[1]):
        rosters.change_members(roster, leaving=leaving)
        messages.success(request, f"{leaving[0]} is off {roster}, and still in the league.")


@league_view(ADMIN, methods=READ_WRITE)
def add_rule(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        roster = addressed_roster(request, member)
        form = RuleForm(member.league, roster, request.POST)
        if form.is_valid():
            with refusals_on(form):
                rules.add_rule(member.league, roster=roster, **form.rule())
        if form.errors:
            return sheet_page(request, member, rule_form=form)
    return redirect(sheet_url(member.league, request.GET.dict(), "rules"))


def addressed_roster(request: HttpRequest, member: Membership) -> Roster | None:
    """What was meant for a roster that has since been deleted must not go to the whole league."""
    _, roster = chosen_roster(request, member)
    if request.GET.get("roster") and not roster:
        raise ValidationError("That roster has been deleted.")
    return roster


@league_view(ADMIN, methods=WRITE, kind=RATED)
def rename_roster(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    roster = get_object_or_404(member.league.rosters, pk=pk)
    form = RosterNameForm(roster, request.POST)
    if form.is_valid():
        with refusals_on(form):
            return redirect(rosters.update_roster(roster, **form.changes))
    return sheet_page(request, member, name_form=form)


@league_view(ADMIN)
def export(request: HttpRequest, member: Membership) -> HttpResponse:
    return csv_download(f"{member.league.slug}-players", export_players(member.league))
