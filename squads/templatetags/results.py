from datetime import timedelta
from functools import cache
from typing import Any

from django import template
from django.template.loader import render_to_string

from rosters.models import Player
from squads.common.charts import Chart, Reading, line_chart
from squads.models import TeamSheet
from squads.results import standings
from squads.results.queries import shown_results
from squads.results.records import Verdict
from squads.results.services.recording import why_not_played
from squads.results.strengths import shown_digits

register = template.Library()


@register.inclusion_tag("squads/results/box.html", takes_context=True)
def result_box(context: template.RequestContext, sheet: TeamSheet, *, is_live: bool = False) -> dict[str, Any]:
    """Records the result of the latest revision. A game that `is_live` on its night is known not to be called off."""
    results = shown_results(context["league"], sheet.pk)
    return {
        "request": context.request,
        "league": context["league"],
        "sheet": sheet,
        "revision": sheet.latest,
        "results": results,
        "why_not": None if results or is_live else why_not_played(sheet),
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


@register.simple_tag
@cache
def form_guide(form: tuple[Verdict, ...]) -> str:
    """A table has one in every row, and there are only a few hundred in all."""
    return render_to_string("squads/results/form.html", {"form": form})


def strength_chart(readings: list[Reading], digits: int) -> Chart | None:
    """Games are spaced evenly: a night's games, or a file's without dates, would otherwise fall on one spot."""
    if not readings:
        return None
    start = readings[0].at
    step = max((readings[-1].at - start) / (len(readings) - 1), timedelta(milliseconds=1))
    spaced = [reading._replace(at=start + place * step) for place, reading in enumerate(readings)]
    return line_chart("Strength", spaced, lambda value: f"{value:.{digits}f}", step=5 / 10**digits)
