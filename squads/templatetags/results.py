from typing import Any

from django import template

from rosters.models import Player
from squads.models import Revision, TeamSheet
from squads.results.recording import sheet_results

register = template.Library()


@register.inclusion_tag("squads/results/box.html", takes_context=True)
def result_box(context: template.RequestContext, sheet: TeamSheet, revision: Revision | None = None) -> dict[str, Any]:
    """Records the result of the revision on the screen, which is the latest unless one is given."""
    results = list(sheet_results(sheet))
    return {
        "request": context.request,
        "league": context["league"],
        "sheet": sheet,
        "revision": revision or sheet.latest,
        "results": results,
        "newest": max((result.pk for result in results), default=0),
    }


@register.inclusion_tag("squads/results/player.html", takes_context=True)
def player_results(context: template.RequestContext, player: Player) -> dict[str, Any]:
    return {"league": context["league"], "player": player}
