from typing import Any

from django import template

from squads.models import Result, Scoreboard, TeamSheet
from squads.results.queries import shown_results
from squads.scoreboards.display import Table
from squads.scoreboards.formats import json_keys
from squads.scoreboards.forms import SeatsForm
from squads.scoreboards.services.settling import may_discard

register = template.Library()


@register.inclusion_tag("squads/scoreboards/scoreboard.html", takes_context=True)
def scoreboard(context: template.RequestContext, game: Result | Scoreboard) -> dict[str, Any]:
    """A game's figures with any question about them, or else a place to drop its replay. For members' pages only."""
    member = context["member"]
    shown = {"request": context.request, "league": member.league}
    found = game if isinstance(game, Scoreboard) else member.league.scoreboards.filter(result=game).first()
    if found is None:
        return shown | {"result": game, "waiting": member.league.scoreboards.filter(contradicts=game).first()}
    table = Table(found)
    return shown | {
        "scoreboard": found,
        "table": table,
        "seats_form": SeatsForm(member, table) if table.unknown else None,
        "may_discard": member.league.is_lol and may_discard(member, found),
    }


@register.inclusion_tag("squads/scoreboards/drop.html", takes_context=True)
def replay_drop(context: template.RequestContext, lineup: TeamSheet | None = None, **place: object) -> dict[str, Any]:
    """One to a page, since a file may be dropped anywhere on it.

    `place` may have a `night`, the time that a game was `played_at`, or an UploadForm as `form` for its options."""
    league = context["league"]
    results = shown_results(league, lineup.pk) if lineup else []
    return {
        "request": context.request,
        "league": league,
        "member": context.get("member"),
        "lineup": lineup,
        **place,
        "existing": league.scoreboards.filter(result__in=results).first() if results else None,
        "json_keys": " ".join(json_keys()),
    }


@register.filter
def thousands(number: int | None) -> str:
    return "–" if number is None else f"{number / 1000:.1f}k"
