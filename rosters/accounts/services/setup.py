"""The first start: a link that makes the site's admin."""

from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from rosters.accounts.services.users import signing_up
from rosters.models import SiteSettings, User
from rosters.tokens import link_token


def needs_admin() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def setup_path() -> str | None:
    """The same link until it is used, and None once the site has an admin."""
    if not needs_admin():
        SiteSettings.objects.update(setup_token="")  # createsuperuser leaves the link unused
        return None
    SiteSettings.objects.get_or_create(pk=1)
    SiteSettings.objects.filter(setup_token="").update(setup_token=link_token())
    return reverse("setup", args=[SiteSettings.load().setup_token])


def opens_setup(token: str) -> bool:
    return needs_admin() and constant_time_compare(token, SiteSettings.load().setup_token)


def create_site_admin(token: str, username: str, password: str) -> User:
    with signing_up(username, password, is_superuser=True) as admin:
        # Of two people who send the form at once, only one finds the token still there.
        if not (token and SiteSettings.objects.filter(setup_token=token).update(setup_token="")):
            raise ValidationError("This site already has an admin.")
        return admin
