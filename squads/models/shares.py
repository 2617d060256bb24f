from typing import Any

from django.db import models
from django.urls import reverse

from rosters.models import User
from rosters.tokens import link_token


class Share(models.Model):
    """A quick draw's teams, or a plan's rounds, exactly as they were shared, for anyone who has the link."""

    token = models.CharField(max_length=32, unique=True, default=link_token, editable=False)
    summary = models.JSONField()
    size = models.PositiveIntegerField(help_text="The bytes that count against a quota.")
    key_digest = models.CharField(max_length=64, help_text="Of the secret that deletes the link.")
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="shares")
    visitor = models.CharField(max_length=64, blank=True, help_text="A keyed hash of a visitor's address and the day.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        # Holds all that the quotas add up, so that they never read the teams.
        indexes = [models.Index(fields=["user", "visitor", "size"], name="share_quotas")]

    def __str__(self) -> str:
        return f"Share link {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("share", args=[self.token])

    @property
    def boards(self) -> list[Any]:
        """The teams of each round, of which a draw has one."""
        return list(self.summary.get("rounds", [self.summary]))

    @property
    def has_ratings(self) -> bool:
        return self.boards[0].get("highest") is not None
