"""Setting up a league's webhook."""

import re

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from rosters.models import League
from squads.discord.outbox import SWITCHES, add_post, remind_of
from squads.models import Post, Webhook
from squads.signup.schedule import upcoming_nights

MAX_ADDRESS_LENGTH = 300
ADDRESS = re.compile(
    r"https://(?:(?:www|ptb|canary)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?"
    r"/webhooks/(?P<discord_id>[0-9]{1,20})/(?P<token>[A-Za-z0-9_-]{1,200})/?"
)
NOT_AN_ADDRESS = (
    "That is not a Discord webhook's address. Paste just what Copy Webhook URL gives you: "
    "it starts with https://discord.com/api/webhooks/."
)


def webhook_of(league: League) -> Webhook | None:
    return Webhook.objects.filter(league=league).first()


@sensitive_variables()
@transaction.atomic
def set_webhook(league: League, url: str, **switches: bool) -> Webhook:
    """Only the id and token are kept, so no address that is typed here decides where a post goes."""
    address = ADDRESS.fullmatch(url.strip())
    if address is None:
        raise ValidationError({"url": NOT_AN_ADDRESS})
    league.lock()
    clean_slate = {"resumes_at": timezone.now(), "posted_at": None, "failure": "", "failed_at": None}
    Webhook.objects.update_or_create(league=league, defaults={**address.groupdict(), **clean_slate})
    return choose_posts(league, **switches)


@transaction.atomic
def choose_posts(league: League, **switches: bool) -> Webhook:
    """Posts of a kind that is switched off leave the outbox too."""
    webhook = _locked(league)
    for switch, is_on in switches.items():
        setattr(webhook, switch, is_on)
    webhook.save(update_fields=switches)
    webhook.posts.filter(kind__in=[kind for kind, switch in SWITCHES.items() if not getattr(webhook, switch)]).delete()
    for night in upcoming_nights(league):
        remind_of(night)
    return webhook


@transaction.atomic
def send_test(league: League) -> Webhook:
    webhook = _locked(league)
    add_post(webhook, Post.Kind.TEST, timezone.now())
    return webhook


@transaction.atomic
def remove_webhook(league: League) -> None:
    league.lock()
    Webhook.objects.filter(league=league).delete()


def _locked(league: League) -> Webhook:
    league.lock()
    if webhook := webhook_of(league):
        return webhook
    raise ValidationError("This league has no Discord webhook yet.")
