"""Reading a saved draw back, as far as a member may see it."""

from dataclasses import replace

from django.http import HttpResponse

from rosters.common.downloads import csv_download
from rosters.models import Membership
from squads.draws import stored
from squads.draws.splits import Split
from squads.draws.summaries import Summary, as_csv, summarise
from squads.draws.wording import counted
from squads.engine.draws import Entrant
from squads.engine.lineups import calibrated
from squads.models import Revision
from squads.results.strengths import sees_strengths


def split_of(revision: Revision) -> Split:
    """People are numbered as their seats are."""
    people = [Entrant(seat.player.name, seat.score) for seat in revision.seating]
    teams = [[seat.number for seat in team] for team in revision.teams]
    return stored.restore(people, teams, revision.team_names, revision.inputs, revision.outcome)


def summary_for(member: Membership, revision: Revision) -> Summary:
    """Each person's `id` is that of their player."""
    split, ratings = split_of(revision), sees_strengths(member)
    if not ratings and split.options.captains == "strongest":
        split = replace(split, captains=())
    if member.league.is_lol:
        split = replace(split, people=tuple(map(_as_displayed, split.people)))
    summary = summarise(split, ratings=ratings, ids=[seat.player_id for seat in revision.seating])
    summary["notes"] += revision.outcome["notes"]
    if ratings:
        summary["odds"] = revision.odds
    elif broken := len(split.draw.broken_rules):
        # A rule can give a rating away: "keep our two best apart".
        summary["notes"].append(f"These teams break {counted(broken, 'rule')}. An admin can see more.")
    return summary


def download_for(member: Membership, revision: Revision, *, ratings: bool) -> HttpResponse:
    return csv_download("teams", as_csv(summary_for(member, revision), ratings=ratings and sees_strengths(member)))


def _as_displayed(person: Entrant) -> Entrant:
    """Teams are made with a strength in full, but it is shown from 0 to 100."""
    return person if person.rating is None else replace(person, rating=calibrated.display(person.rating))
