from celery import shared_task
from django.utils import timezone

from squads.discord.app.nights.delivery import wake_editors
from squads.discord.delivery import wake_sender
from squads.models import NightMessage, Webhook


@shared_task
def sweep_outbox() -> None:
    """Beat calls this twice a minute, for the morning's posts and for any post or edit whose wake-up was lost."""
    now = timezone.now()
    for pk in (
        Webhook.objects.filter(resumes_at__lte=now, posts__due_at__lte=now).values_list("pk", flat=True).distinct()
    ):
        wake_sender(pk)
    wake_editors(NightMessage.objects.filter(resumes_at__lte=now, due_at__lte=now))


@shared_task
def register_commands() -> None:
    from squads.discord.app.services.setup import keep_commands_registered  # late, as below

    keep_commands_registered()


@shared_task
def open_next_nights() -> None:
    # Every command loads this module at start-up, and need not load the engine with it.
    from squads.signup.services.plans import keep_plans_going

    keep_plans_going()
