"""What makes a night's message outdated. Too much does no harm: each is compared with its night."""

from typing import Any

from django.db.models import Q
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from rosters.leagues.signals import league_changed
from rosters.models import League, Player
from squads.discord.app.nights.delivery import outdate
from squads.discord.receivers import harmless
from squads.events.services import event_recorded
from squads.models import DiscordChannel, Event, FigureConsent, Night, NightMessage
from squads.signup.schedule import is_recent


@receiver(event_recorded)
def follow_event(event: Event, **kwargs: Any) -> None:
    if connection := DiscordChannel.objects.filter(league=event.league).first():
        with harmless():
            _follow(connection, _concerned(event))


@receiver(post_save, sender=DiscordChannel)
def follow_connection(instance: DiscordChannel, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw:
        _follow(instance, Q(is_recent(), state__in=Night.UNFINISHED))


@receiver(league_changed)
def follow_league(league: League, **kwargs: Any) -> None:
    outdate(NightMessage.objects.filter(connection__league=league))


@receiver(post_save, sender=Player)
def follow_player(instance: Player, created: bool, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    """Erasing a player is a change of name too, and reaches the messages of nights long past.

    A consent ends when the player is no longer its giver's, as when they leave the league.
    """
    if not created and (update_fields is None or update_fields & {"name", "user"}):
        outdate(NightMessage.objects.filter(connection__league=instance.league_id))


@receiver(post_delete, sender=Player)
def follow_merge(instance: Player, origin: object, **kwargs: Any) -> None:
    if origin is instance:  # and not their whole league
        outdate(NightMessage.objects.filter(connection__league=instance.league_id))


@receiver([post_save, post_delete], sender=FigureConsent)
def follow_consent(instance: FigureConsent, **kwargs: Any) -> None:
    outdate(NightMessage.objects.filter(connection__league__players=instance.player_id))


def _concerned(event: Event) -> Q:
    details = event.details
    if "night" in details:
        return Q(pk=details["night"])
    if "result" in details:
        return Q(rounds__sheets__revisions__results=details["result"])
    if event.kind == Event.Kind.TEAMS_PUBLISHED:
        return Q(is_recent(), state=Night.State.OPEN)  # New teams are not in their round yet.
    return Q(is_recent(), started_at__isnull=False)


def _follow(connection: DiscordChannel, which: Q) -> None:
    nights = connection.league.nights.filter(which)
    for night in nights.filter(is_recent(), state__in=Night.UNFINISHED, discord_message=None).distinct():
        connection.night_messages.get_or_create(night=night)
    outdate(connection.night_messages.filter(night__in=nights))
