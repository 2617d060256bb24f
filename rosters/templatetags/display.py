"""Filters and tags that every template can use without loading them."""

import re
from datetime import datetime, timedelta

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from rosters.common import links, ranks, wording

register = template.Library()
register.filter("rank_label", ranks.rank_label)
register.filter("rating", wording.rating_text)


@register.filter
def decimals(number: float, digits: int) -> str:
    return f"{number:z.{digits}f}"


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def other_percent(share: float) -> str:
    """The rest, rounded so that the two add up to 100%."""
    return f"{100 - round(100 * share)}%"


@register.filter
def signed(number: float, digits: int = 0) -> str:
    rounded = round(number, digits)
    return with_minus(f"{rounded:+.{digits}f}") if rounded else f"{0:.{digits}f}"


@register.filter
def with_minus(number: float | str) -> str:
    return str(number).replace("-", "−")


@register.inclusion_tag("parts/ago.html")
def ago(moment: datetime) -> dict[str, object]:
    words = "just now" if timezone.now() - moment < timedelta(minutes=1) else f"{timesince(moment, depth=1)} ago"
    return {"moment": moment, "words": words}


@register.simple_tag(takes_context=True)
def public_url(context: template.RequestContext, path: str) -> str:
    return links.public_url(path, context.request)


@register.inclusion_tag("parts/icon.html")
def icon(name: str) -> dict[str, object]:
    return {"name": name}


@register.inclusion_tag("parts/subtab.html", takes_context=True)
def subtab(context: template.RequestContext, label: str, url_name: str, *args: object) -> dict[str, object]:
    path = reverse(url_name, args=args)
    is_here = re.fullmatch(rf"{re.escape(path)}([0-9]+/)?", context.request.path)  # on the list, or one of its items
    return {"label": label, "path": path, "is_here": is_here}
