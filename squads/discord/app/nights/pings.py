"""Who is pinged, and when. An edit notifies nobody, so a ping is a short message of its own."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from rosters.models import Membership
from squads.discord.app.callers import discord_ids
from squads.discord.app.nights.text import local_time
from squads.discord.app.replies import Message
from squads.models import Night, PingWish
from squads.nights.evening import Evening
from squads.signup.lists import SignUpList

MOST_A_MESSAGE = 75  # As many of Discord's longest ids as fit in its text.
TEAMS_ARE_NEWS_FOR = timedelta(minutes=30)


class News(NamedTuple):
    text: str
    occasions: dict[str, int]  # Whom each is for, by a key that lasts as long as the occasion does.


def wish_for_pings(member: Membership, is_wanted: bool) -> None:
    if is_wanted:
        PingWish.objects.get_or_create(member=member)
    else:
        PingWish.objects.filter(member=member).delete()


def news_of(night: Night) -> News:
    """What is true now, so a ping that an outage has held up is dropped once it no longer is."""
    if night.is_planned:
        promoted = (each for each in SignUpList(night).promoted if not each.guest)
        text = f"A place has come free, and you are in for {local_time(night.when)}."
        return News(text, {f"place {each.player_id} {each.position}": each.player_id for each in promoted})
    evening = Evening(night)
    game = evening.unplayed if night.is_open else None
    if game is None or evening.revisions[0].created_at < timezone.now() - TEAMS_ARE_NEWS_FOR:
        return News("", {})
    text = f"The teams for game {evening.game_number} are ready."
    return News(text, {f"round {game.number} {pk}": pk for pk in sorted(game.playing & evening.present.keys())})


def ping_of(night: Night, news: News, keys: list[str]) -> Message | None:
    """For those of these occasions whose player has asked for pings."""
    wishing = PingWish.objects.filter(member__league=night.league_id).values("member__user")
    players = night.league.players.filter(pk__in=[news.occasions[key] for key in keys], user__in=wishing)
    if people := sorted(discord_ids(players.values_list("pk", flat=True)).values()):
        return Message(" ".join([news.text, *(f"<@{each}>" for each in people)]), pings=people)
    return None
