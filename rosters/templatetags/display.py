"""Filters and tags that every template can use without loading them."""

import re
from datetime import datetime, timedelta
from functools import cache

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from rosters.common import links, ranks, wording
from rosters.tokens import link_token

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


@register.simple_tag(takes_context=True)
def login_url(context: template.Context) -> str:
    """It leads back to this page, which may be an invitation. From the front page it leads to one's league."""
    request = context.get("request")
    route = getattr(getattr(request, "resolver_match", None), "url_name", None)
    if request is None or request.method != "GET" or route in {None, "home", "setup", "sign-up", "reset-password"}:
        return reverse("login")
    return request.get_full_path() if route == "login" else reverse("login", query={"next": request.get_full_path()})


@register.inclusion_tag("parts/once.html")
def once() -> dict[str, object]:
    """For every form that stores something: see rosters.common.once."""
    return {"key": link_token()}


@register.inclusion_tag("parts/share_button.html")
def share_button(text: str, label: str, *, is_primary: bool = False) -> dict[str, object]:
    """It opens the phone's share sheet, and copies the text where there is none."""
    return {"text": text, "label": label, "is_primary": is_primary}


@register.inclusion_tag("parts/unfurl.html")
def unfurl(title: str, summary: str) -> dict[str, object]:
    """For the head of a page with a secret address. Chat apps keep these words, so name no person or place."""
    return {"title": title, "summary": summary}


@register.simple_tag
@cache
def icon(name: str) -> str:
    return render_to_string("parts/icon.html", {"name": name})


@register.inclusion_tag("parts/subtab.html", takes_context=True)
def subtab(context: template.RequestContext, label: str, url_name: str, *args: object) -> dict[str, object]:
    path = reverse(url_name, args=args)
    is_here = re.fullmatch(rf"{re.escape(path)}([0-9]+/)?", context.request.path)  # on the list, or one of its items
    return {"label": label, "path": path, "is_here": is_here}
