from typing import Any

from django import template

from rosters.common.wording import amount
from squads.draws import wording
from squads.draws.revisions import summary_for
from squads.draws.summaries import Summary, as_text
from squads.models import Revision

MAX_BARS = 24

register = template.Library()
register.filter("amount", amount)
register.filter("draw_title", wording.draw_title)
register.filter("draw_text", lambda summary, ratings: as_text(summary, ratings=ratings))


@register.inclusion_tag("squads/draws/board.html", takes_context=True)
def draw_board(context: template.RequestContext, revision: Revision, movable: bool = False) -> dict[str, Any]:
    """A saved draw's balance and teams, as far as the member may see them. It needs squads/draws.css.

    With `movable` it needs squads/draws.js too, and belongs in a form that posts to `draw-move`.
    """
    summary = summary_for(context["member"], revision)
    return {"summary": summary, "movable": movable, "names": revision.team_names, "revision": revision}


@register.inclusion_tag("squads/draws/chart.html")
def balance_chart(summary: Summary) -> dict[str, Any]:
    """A bar for each team, from zero. Of many teams, an even sample from the lowest to the highest."""
    values = [team[summary["measure"]] or 0 for team in summary["teams"]]
    if len(values) > MAX_BARS:
        values.sort()
        values = [values[bar * (len(values) - 1) // (MAX_BARS - 1)] for bar in range(MAX_BARS)]
    return {"shares": [f"{value / (summary['highest'] or 1):.3f}" for value in values]}
