from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from rosters.common.access import ADMIN, READ_WRITE, WRITE, league_view
from rosters.common.forms import refusals_on
from rosters.common.links import redirect_back
from rosters.groups.forms import RuleForm
from rosters.groups.services import rules
from rosters.models import Membership
from rosters.players.queries import chosen_roster


@league_view(ADMIN, methods=READ_WRITE)
def rule_list(request: HttpRequest, member: Membership) -> HttpResponse:
    rosters, roster = chosen_roster(request, member)
    form = RuleForm(member.league, roster, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            rules.add_rule(member.league, roster=roster, **form.rule())
            return redirect(request.get_full_path())
    context = {"form": form, "rosters": rosters, "roster": roster, "rules": rules.rules_for(member.league, roster)}
    return render(request, "rosters/groups/rules.html", context)


@league_view(ADMIN, methods=WRITE)
def delete_rule(request: HttpRequest, member: Membership, pk: int) -> HttpResponse:
    rules.delete_rule(get_object_or_404(member.league.rules, pk=pk))
    return redirect_back(request, reverse("rules", args=[member.league.slug]))
