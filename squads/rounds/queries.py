"""Finding a league's plans, and reading one back as far as its reader may see it."""

import msgspec
from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from rosters.common.downloads import csv_download
from rosters.common.wording import counted
from rosters.models import League, Membership, Player
from squads.draws.revisions import shown_summary
from squads.draws.summaries import Summary
from squads.engine.draws import Entrant
from squads.models import RoundsPlan
from squads.results.strengths import sees_strengths
from squads.rounds.plans import Plan, Round
from squads.rounds.stored import StoredPlan
from squads.rounds.summaries import PlanSummary, as_csv, summarise


def plans_of(league: League) -> QuerySet[RoundsPlan]:
    """Newest first, each with the number of `people` who have been in it."""
    return league.rounds_plans.select_related("roster").defer("content").annotate(people=Count("seats")).order_by("-pk")


def load_plan(league: League, pk: int) -> RoundsPlan:
    return get_object_or_404(league.rounds_plans.select_related("roster"), pk=pk)


def plan_of(saved: RoundsPlan, *, tags: bool = False) -> Plan:
    """A plan stores no tags, so with `tags` people have today's."""
    people = [Entrant(player.name, None, frozenset(player.tags if tags else ())) for player in saved.players]
    return msgspec.convert(saved.content, StoredPlan).restored(people, [player.pk for player in saved.players])


def present_in(saved: RoundsPlan) -> list[Player]:
    """Those of the last round, less any who have been erased."""
    there = (saved.players[seat] for seat in saved.content["rounds"][-1]["seats"])
    return [player for player in there if not player.is_erased]


def summary_for(member: Membership | None, saved: RoundsPlan) -> PlanSummary:
    """With no member it is for the public, and holds names alone."""
    plan = plan_of(saved, tags=bool(member and member.sees_ratings))
    ratings = bool(member and sees_strengths(member))

    def describe(one: Round) -> Summary:
        return shown_summary(one.split, one.ids, ratings=ratings)

    summary = summarise(plan, describe)
    if member is None:
        summary["notes"] = []
    elif not ratings and (broken := sum(bool(one.split.draw.broken_rules) for one in plan.rounds)):
        summary["notes"].append(f"A rule is broken in {counted(broken, 'round')}. An admin can see more.")
    return summary


def download_for(member: Membership, saved: RoundsPlan, *, ratings: bool) -> HttpResponse:
    return csv_download("rounds", as_csv(summary_for(member, saved), ratings=ratings and sees_strengths(member)))
