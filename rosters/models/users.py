import re
from typing import ClassVar, Self

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.db.models.functions import Lower

from rosters.tokens import digest


class UserManager(DjangoUserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        """In any case, since phones capitalise a login. On SQLite, `iexact` would know only A to Z."""
        return self.filter(username__iregex=f"^{re.escape(username)}$")

    def alphabetical(self) -> models.QuerySet["User"]:
        return self.order_by(Lower("username"))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """A login. A superuser is the site's admin, which by itself opens no league."""

    may_create_leagues = models.BooleanField(default=False)
    reset_salt = models.CharField(max_length=32, blank=True, editable=False, help_text="New with each reset link.")

    objects: ClassVar[UserManager] = UserManager()
    REQUIRED_FIELDS = []

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_in_any_case", violation_error_message="That username is taken."
            )
        ]

    @property
    def linked_discord(self) -> models.Model | None:
        """The Discord account that can log in as this user. Its model belongs to the Discord app."""
        return getattr(self, "discord_identity", None)


class SiteSettings(models.Model):
    """The one row of choices that the site's admin makes."""

    open_signup = models.BooleanField("anyone may sign up without an invitation", default=False)
    anyone_creates_leagues = models.BooleanField("every user may create leagues", default=False)
    setup_token = models.CharField(max_length=32, blank=True, editable=False)

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def load(cls) -> "SiteSettings":
        return cls.objects.first() or cls(pk=1)


class ApiTokens(models.QuerySet["ApiToken"]):
    def opened_by(self, secret: str) -> Self:
        return self.filter(digest=digest(secret), user__is_active=True)


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    can_write = models.BooleanField(default=False)
    league = models.ForeignKey("League", models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_on = models.DateField(null=True, editable=False)

    objects = ApiTokens.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name
