from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rosters.figures import amount, rating_text
from squads.draws import wording
from squads.draws.revisions import summary_for
from squads.draws.summaries import Summary, as_text
from squads.models import Revision

MAX_BARS = 24
MEMBER = '<span>{name}</span><span class="badge warning">{captain}</span><span class="rated">{rating}</span>'
STILL_MEMBER = f'<li class="person">{MEMBER}</li>'
MOVABLE_MEMBER = f'<li><button class="person" name="swap_with" value="{{id}}">{MEMBER}</button></li>'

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
    return {"summary": summary, "movable": movable, "names": revision.team_names}


@register.inclusion_tag("squads/draws/chart.html")
def balance_chart(summary: Summary) -> dict[str, Any]:
    """A bar for each team, from zero. Of many teams, an even sample from the lowest to the highest."""
    values = [team[summary["measure"]] for team in summary["teams"]]
    if len(values) > MAX_BARS:
        values.sort()
        values = [values[bar * (len(values) - 1) // (MAX_BARS - 1)] for bar in range(MAX_BARS)]
    return {"shares": [f"{value / (summary['highest'] or 1):.3f}" for value in values]}


@register.simple_tag
def squad_members(players: list[Summary], movable: bool) -> SafeString:
    """Not a template, which would be several times slower over 5,000 people."""
    cells = (
        player
        | {
            "captain": "Captain" if player["captain"] else "",
            "rating": rating_text(player.get("rating"), unrated=""),
        }
        for player in players
    )
    return format_html("<ul>{}</ul>", format_html_join("", MOVABLE_MEMBER if movable else STILL_MEMBER, cells))
