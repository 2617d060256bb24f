from django.db import models
from django.utils import timezone

from rosters.models import Membership
from rosters.tokens import link_token
from squads.models.discord_app import DiscordChannel
from squads.models.nights import Night


class NightMessage(models.Model):
    """A night's one message in Discord, and the job of keeping it true. It holds none of the message's words."""

    night = models.OneToOneField(Night, models.CASCADE, related_name="discord_message")
    connection = models.ForeignKey(DiscordChannel, models.CASCADE, related_name="night_messages")
    message_id = models.CharField(max_length=20, blank=True, help_text="Empty until it is posted.")
    nonce = models.CharField(max_length=32, default=link_token)
    shown = models.CharField(max_length=64, blank=True, help_text="A digest of what Discord has.")
    announced = models.JSONField(default=list, help_text="The present occasions for a ping that have been seen to.")

    changes = models.PositiveIntegerField(default=0, help_text="Rises whenever it may have become outdated.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When it is next compared with the night.")
    resumes_at = models.DateTimeField(default=timezone.now, help_text="Nothing is sent before this time.")
    tries = models.PositiveIntegerField(default=0, help_text="Begun since the last that was known to succeed.")
    is_refused = models.BooleanField(default=False, help_text="Discord does not let the bot write there.")

    def __str__(self) -> str:
        return f"Message of {self.night}"


class PingWish(models.Model):
    """A member has asked to be pinged when they get a place, and when their teams are ready."""

    member = models.OneToOneField(Membership, models.CASCADE, related_name="ping_wish")

    def __str__(self) -> str:
        return f"Pings for {self.member}"


class VoiceRooms(models.Model):
    """Discord's ids of the voice channels in which a league gathers, and in which its two teams play."""

    connection = models.OneToOneField(DiscordChannel, models.CASCADE, related_name="voice_rooms")
    lobby = models.CharField(max_length=20)
    first = models.CharField(max_length=20)
    second = models.CharField(max_length=20)

    def __str__(self) -> str:
        return f"Voice channels of {self.connection}"
