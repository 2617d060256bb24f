from typing import Any

from django import template

from rosters.common.wording import listed
from rosters.models import Player
from squads.honours import boards, services

register = template.Library()

MOST_NAMES = 4


@register.inclusion_tag("squads/honours/player.html", takes_context=True)
def player_honours(context: template.RequestContext, player: Player) -> dict[str, Any]:
    """With the player's own switch, if they are the reader."""
    member = context["member"]
    is_asked = member.league.is_lol and player.user_id == member.user_id
    return {
        "request": context.request,
        "league": member.league,
        "player": player,
        "honours": boards.player_honours(member.league, player),
        "is_asked": is_asked,
        "shares_figures": is_asked and services.shares_figures(member),
    }


@register.inclusion_tag("squads/honours/table_link.html", takes_context=True)
def table_link(context: template.RequestContext) -> dict[str, Any]:
    member = context["member"]
    table = None if member.league.is_lol else services.public_table(member.league)
    return {"request": context.request, "league": member.league, "member": member, "table": table}


@register.filter
def names(players: list[Player]) -> str:
    others = len(players) - MOST_NAMES
    return listed([*players[:MOST_NAMES], f"{others} others"] if others > 1 else players)


@register.filter
def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 1000 or isinstance(value, int) else f"{value:g}"
