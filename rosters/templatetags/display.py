"""Filters and tags that every template can use without loading them."""

import re
from datetime import datetime, timedelta
from functools import cache

from django import template
from django.forms.utils import flatatt
from django.template.defaultfilters import date
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from rosters import figures, links, ranks

register = template.Library()
register.filter("rank_label", ranks.rank_label)
register.filter("rating", figures.rating_text)
# In place of Django's own two, which work every address out afresh.
register.simple_tag(links.path_to, name="url")
register.simple_tag(cache(static))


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


@register.filter
def ago(moment: datetime) -> SafeString:
    words = "just now" if timezone.now() - moment < timedelta(minutes=1) else f"{timesince(moment, depth=1)} ago"
    exact = date(timezone.localtime(moment), "j M Y, H:i")
    return format_html('<time datetime="{}" title="{}">{}</time>', moment.isoformat(), exact, words)


@register.simple_tag(takes_context=True)
def public_url(context: template.RequestContext, path: str) -> str:
    return links.public_url(path, context.request)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    sprite = static("vendor/lucide.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)


@register.simple_tag(takes_context=True)
def subtab(context: template.RequestContext, label: str, url_name: str, *args: object) -> SafeString:
    path = links.path_to(url_name, *args)
    is_here = re.fullmatch(rf"{re.escape(path)}([0-9]+/)?", context.request.path)  # on the list, or one of its items
    current = "page" if is_here else None
    return format_html("<a{}>{}</a>", flatatt({"href": path, "aria-current": current}), label)
