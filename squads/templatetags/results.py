from datetime import timedelta
from typing import Any

from django import template

from rosters.models import Player
from squads.common.charts import Chart, Reading, line_chart
from squads.models import Revision, TeamSheet
from squads.results import standings
from squads.results.services.recording import sheet_results, why_not_played
from squads.results.strengths import shown_digits

register = template.Library()


@register.inclusion_tag("squads/results/box.html", takes_context=True)
def result_box(context: template.RequestContext, sheet: TeamSheet, revision: Revision | None = None) -> dict[str, Any]:
    """Records the result of the revision on the screen, which is the latest unless one is given."""
    results = sheet_results(sheet.pk)
    return {
        "request": context.request,
        "league": context["league"],
        "sheet": sheet,
        "revision": revision or sheet.latest,
        "results": results,
        "why_not": None if results else why_not_played(sheet),
        "newest": max((result.pk for result in results), default=0),
    }


@register.inclusion_tag("squads/results/player.html", takes_context=True)
def player_results(context: template.RequestContext, player: Player) -> dict[str, Any]:
    league = context["league"]
    found = standings.player_results(context["member"], player)
    digits = shown_digits(league) if found.strength else 0
    chart = strength_chart(found.strength_over_time, digits)
    shown = {"request": context.request, "league": league, "member": context["member"]}
    return shown | {"player": player, "found": found, "digits": digits, "chart": chart}


def strength_chart(readings: list[Reading], digits: int) -> Chart | None:
    """Games are spaced evenly: a night's games, or a file's without dates, would otherwise fall on one spot."""
    if not readings:
        return None
    start = readings[0].at
    step = max((readings[-1].at - start) / (len(readings) - 1), timedelta(milliseconds=1))
    spaced = [reading._replace(at=start + place * step) for place, reading in enumerate(readings)]
    return line_chart("Strength", spaced, lambda value: f"{value:.{digits}f}", step=5 / 10**digits)
