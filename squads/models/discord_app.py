from django.db import models

from rosters.models import League, Player, User


class DiscordApp(models.Model):
    """The one row of what the site's admin copied from Discord's portal. The environment fills what is empty."""

    app_id = models.CharField(max_length=20, blank=True)
    public_key = models.CharField(max_length=64, blank=True)
    bot_token = models.CharField(max_length=200, blank=True)
    client_secret = models.CharField(max_length=200, blank=True)
    saved_at = models.DateTimeField(null=True)
    commands_digest = models.CharField(max_length=64, blank=True, help_text="Of the commands that Discord last took.")

    def __str__(self) -> str:
        return "Discord app"


class DiscordIdentity(models.Model):
    """Who a user is on Discord, on Discord's own word. A player's `discord_id` is only what somebody typed."""

    user = models.OneToOneField(User, models.CASCADE, related_name="discord_identity")
    discord_id = models.CharField(max_length=20, unique=True)
    username = models.CharField(max_length=80)

    def __str__(self) -> str:
        return self.username


class DiscordChannel(models.Model):
    """The channel in which the app runs a league."""

    league = models.OneToOneField(League, models.CASCADE, related_name="discord_channel")
    guild_id = models.CharField(max_length=20, help_text="Discord's id of the server.")
    channel_id = models.CharField(max_length=20, unique=True, help_text="Discord's id of the channel.")
    name = models.CharField(max_length=100, blank=True, help_text="The channel's, when it was connected.")
    joins_at_once = models.BooleanField(
        "newcomers join at once",
        default=False,
        help_text="Otherwise an admin lets each in. Taking over an existing player always needs an admin.",
    )

    def __str__(self) -> str:
        return f"#{self.name or self.channel_id}"


class JoinRequest(models.Model):
    """Someone in a league's channel who has said who they are, and waits for an admin.

    A changed request is a new row, so that an answer to the old one finds nothing.
    """

    channel = models.ForeignKey(DiscordChannel, models.CASCADE, related_name="join_requests")
    discord_id = models.CharField(max_length=20)
    username = models.CharField(max_length=80, help_text="On Discord.")
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", help_text="The existing player whom they say they are."
    )
    name = models.CharField(max_length=80, help_text="Of that player, or of the one that approval adds.")
    riot_id = models.CharField("Riot ID", max_length=100, blank=True)
    tap = models.CharField(max_length=100, blank=True, help_text="The button to press for them once they are in.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["channel", "discord_id"], name="one_request_a_person")]

    def __str__(self) -> str:
        return f"{self.username} as {self.name}"
