import re
from typing import Any

from django import template

from rosters.common.links import public_url
from squads.models import Night
from squads.nights.recap import Recap
from squads.signup import wording
from squads.signup.calendar import feed_of
from squads.signup.lists import SignUpList
from squads.signup.schedule import just_played, live_or_next, upcoming_nights
from squads.signup.services.newcomers import waiting_newcomers
from squads.signup.services.starting import is_early

register = template.Library()
register.filter("headcount", wording.headcount)


@register.filter
def when(night: Night) -> str:
    """A line does not break between a day and its month."""
    return re.sub(r"(?<=\d) ", "\N{NO-BREAK SPACE}", wording.when_text(night))


@register.inclusion_tag("squads/signup/next_night.html", takes_context=True)
def next_night(context: template.RequestContext) -> dict[str, Any]:
    """For a league's home: the live night, or else the next one with the member's answer and the last one's recap."""
    member = context["member"]
    card = {"league": member.league, "night": (night := live_or_next(member.league))}
    if night and night.is_planned:
        listed, me = SignUpList(night), member.player
        card |= {"listed": listed, "me": me, "standing": me and listed.standing_of(me.pk)}
        card["is_due"] = night.may_cancel(member) and not is_early(night) and len(listed.going) > 1
    if not (night and night.is_open):
        card["played"] = just_played(member.league)
    return card | {"newcomers": waiting_newcomers(member.league) if member.is_admin else []}


@register.inclusion_tag("squads/signup/planned_nights.html", takes_context=True)
def planned_nights(context: template.RequestContext) -> dict[str, Any]:
    member = context["member"]
    feed = feed_of(member.league)
    url = feed and public_url(feed.get_absolute_url(), context.request)
    return {
        "member": member,
        "league": member.league,
        "nights": upcoming_nights(member.league),
        "feed": feed,
        "feed_url": url,
        "subscribe_url": url and f"webcal:{url.partition(':')[2]}",
    }


@register.simple_tag(takes_context=True)
def recap_text(context: template.RequestContext, night: Night, recap: Recap) -> str:
    return wording.recap_text(night, recap, public_url((night.plan or night).get_absolute_url(), context.request))
