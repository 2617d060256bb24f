"""{% shared %}: a part of a league's page that is rendered once for all who would see the same.

What is kept has stand-ins for the two things that differ between such people: the CSRF token, and who is "you".
"""

import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock

from cachetools import LRUCache
from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from rosters.tokens import digest, link_token

BYTES_KEPT, BYTES_A_KEY = 8_000_000, 400
# Random, so that nobody's text can hold one.
CSRF_STAND_IN, YOU_STAND_IN = link_token(), link_token()
SOMEONE = re.compile(rf"{re.escape(YOU_STAND_IN)}(\d+);(.*?){re.escape(YOU_STAND_IN)}")

register = template.Library()
# Compressed: HTML shrinks about tenfold, and unpacks far faster than it renders.
kept: LRUCache[tuple[template.Node, str], bytes] = LRUCache(BYTES_KEPT, lambda packed: len(packed) + BYTES_A_KEY)
lock = Lock()


class SharedNode(template.Node):
    def __init__(self, nodelist: NodeList, variants: Sequence[FilterExpression]) -> None:
        self.nodelist, self.variants = nodelist, variants

    def render(self, context: template.Context) -> str:
        # The answer to a POST shows what was typed.
        html = self.afresh(context) if context["request"].method == "POST" else self.remembered(context)
        is_in_another = context["csrf_token"] is CSRF_STAND_IN
        return mark_safe(html if is_in_another else personalised(html, context))

    def afresh(self, context: template.Context) -> str:
        with context.push(csrf_token=CSRF_STAND_IN):
            return self.nodelist.render(context)

    def remembered(self, context: template.Context) -> str:
        member, variants = context["member"], [each.resolve(context) for each in self.variants]
        key = self, digest(repr([member.league.version, member.level, timezone.get_current_timezone(), variants]))
        with lock:
            packed = kept.get(key)
        if packed is not None:
            return zlib.decompress(packed).decode()
        html = self.afresh(context)
        with lock, suppress(ValueError):  # too large to keep
            kept[key] = zlib.compress(html.encode(), level=1)
        return html


def personalised(html: str, context: template.Context) -> str:
    if CSRF_STAND_IN in html:
        html = html.replace(CSRF_STAND_IN, str(context["csrf_token"]))
    return SOMEONE.sub(lambda found: found[2] if int(found[1]) == context["member"].user_id else "", html)


@register.tag
def shared(parser: Parser, token: Token) -> SharedNode:
    """Members of one level and time zone share the part until `League.touch`.

    Name whatever else it depends on by plain values, as in {% shared revision.pk request.path %}...{% endshared %}.
    """
    nodelist = parser.parse(["endshared"])
    parser.delete_first_token()
    return SharedNode(nodelist, [parser.compile_filter(each) for each in token.split_contents()[1:]])


@register.filter
def sees(user_id: int | None, markup: SafeString) -> str:
    """In a shared part, {{ user_id|sees:" is-you" }} is there for this user alone."""
    return format_html("{0}{1};{2}{0}", YOU_STAND_IN, user_id, markup) if user_id else ""
