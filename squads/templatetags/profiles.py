from typing import Any

from django import template

from riot_sync.champions import champion_list

register = template.Library()


@register.inclusion_tag("squads/profiles/champion.html", takes_context=True)
def champion(context: template.Context, champion_id: int, known_as: str) -> dict[str, object]:
    """A champion's icon and name. Initials lie under the icon, and show where it does not load."""
    # The rest of the render context is new in each included template.
    for_the_page: dict[Any, Any] = context.render_context.dicts[0]
    champions = for_the_page.get("champions") or for_the_page.setdefault("champions", champion_list())
    return {"name": champions.name(champion_id, known_as), "icon_url": champions.icon_url(champion_id)}


@register.filter
def points(share: float) -> float:
    """A difference of two rates in percentage points."""
    return 100 * share


@register.inclusion_tag("squads/profiles/rank.html")
def rank_with_points(label: str) -> dict[str, object]:
    """A label such as "Gold II 40 LP", with any LP in small print."""
    division, *points = label.rsplit(" ", 2) if label.endswith(" LP") else [label]
    return {"division": division, "points": " ".join(points)}
