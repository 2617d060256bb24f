"""Reading a saved draw back, as far as a member may see it."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
from django.http import HttpResponse

from rosters.common.downloads import csv_download
from rosters.common.wording import counted
from rosters.models import Membership
from squads.draws.splits import Split
from squads.draws.stored import Inputs, Outcome, restore
from squads.draws.summaries import Summary, as_csv, summarise
from squads.engine.draws import Entrant
from squads.models import Revision
from squads.results.strengths import sees_strengths


def inputs_of(revision: Revision) -> Inputs:
    return msgspec.convert(revision.inputs, Inputs)


def outcome_of(revision: Revision) -> Outcome:
    return msgspec.convert(revision.outcome, Outcome)


def split_of(revision: Revision, *, tags: bool = False) -> Split:
    """People are numbered as their seats are. A draw stores no tags, so with `tags` they have today's."""
    people = [
        Entrant(seat.player.name, seat.score, frozenset(seat.player.tags if tags else ())) for seat in revision.seating
    ]
    teams = [[seat.number for seat in team] for team in revision.teams]
    return restore(people, teams, revision.team_names, inputs_of(revision), outcome_of(revision))


def summary_for(member: Membership, revision: Revision) -> Summary:
    """Each person's `id` is that of their player."""
    split, ratings = split_of(revision, tags=member.sees_ratings), sees_strengths(member)
    summary = shown_summary(split, [seat.player_id for seat in revision.seating], ratings=ratings)
    summary["notes"] += outcome_of(revision).notes
    if ratings:
        summary["odds"] = revision.odds
    elif broken := len(split.draw.broken_rules):
        # A rule can give a rating away: "keep our two best apart".
        summary["notes"].append(f"These teams break {counted(broken, 'rule')}. An admin can see more.")
    return summary


def shown_summary(split: Split, ids: Sequence[int], *, ratings: bool) -> Summary:
    if not ratings and split.options.captains == "strongest":
        split = replace(split, captains=())
    return summarise(split, ratings=ratings, ids=ids)


def download_for(member: Membership, revision: Revision, *, ratings: bool) -> HttpResponse:
    return csv_download("teams", as_csv(summary_for(member, revision), ratings=ratings and sees_strengths(member)))
