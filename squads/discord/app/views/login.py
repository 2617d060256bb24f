"""Logging in with Discord, and linking it to an account. Both start from a link: the security policy would stop
a form's redirect to another site."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rosters.accounts.views.logins import count_sign_up
from rosters.common import limits
from rosters.common.access import UserRequest
from rosters.common.links import is_ours
from rosters.models import SiteSettings, User
from rosters.tokens import link_token
from squads.discord.app import oauth
from squads.discord.app.bot import DiscordError
from squads.discord.app.credentials import App, login_app
from squads.discord.app.interactions import Person
from squads.discord.app.services import identities

# A cookie rather than the session, so that a visitor who only follows the link stores nothing here.
COOKIE, COOKIE_SECONDS = "discord_login", 600
NOT_FROM_HERE = "That Discord login was not started in this browser, or took too long. Try again."
UNKNOWN = (
    "Nobody here has that Discord account yet. Tap a button in your league's channel to join, "
    "or log in with your password and link Discord under Your account."
)


@login_not_required
@require_safe
@never_cache
def log_in(request: HttpRequest) -> HttpResponse:
    return _leave_for_discord(request, next=request.GET.get("next", "")[:1000])


@require_safe
@never_cache
def link(request: UserRequest) -> HttpResponse:
    return _leave_for_discord(request, user=str(request.user.pk))


@login_not_required
@require_safe
@never_cache
@limits.limited_page
def callback(request: HttpRequest) -> HttpResponse:
    started = QueryDict(request.get_signed_cookie(COOKIE, "", max_age=COOKIE_SECONDS))
    try:
        person = _returning(request, started)
        response = _link(request, person, started["user"]) if "user" in started else _log_in(request, person, started)
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        response = redirect("account" if request.user.is_authenticated else "login")
    response.delete_cookie(COOKIE)
    return response


@require_POST
def unlink(request: UserRequest) -> HttpResponse:
    try:
        identities.unlink(request.user)
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
    else:
        messages.success(request, "Discord is unlinked.")
    return redirect("account")


def _app() -> App:
    if app := login_app():
        return app
    raise Http404


def _leave_for_discord(request: HttpRequest, **purpose: str) -> HttpResponse:
    state = link_token()
    response = redirect(oauth.login_url(_app(), request, state))
    started = urlencode({"state": state, **purpose})
    response.set_signed_cookie(
        COOKIE, started, max_age=COOKIE_SECONDS, secure=settings.USES_TLS, httponly=True, samesite="Lax"
    )
    return response


def _returning(request: HttpRequest, started: QueryDict) -> Person:
    app = _app()
    if "state" not in started or not constant_time_compare(started.get("state", ""), request.GET.get("state", "")):
        raise ValidationError(NOT_FROM_HERE)
    if not (code := request.GET.get("code")):
        raise ValidationError("Discord did not confirm who you are, so nothing has changed.")
    # Discord bans an address that sends it many wrong codes.
    who = f"Discord codes from {limits.visitor(request)}"
    limits.require("login", who)
    try:
        person = oauth.person_behind(app, request, code)
    except DiscordError:
        raise ValidationError("Discord could not confirm who you are just now. Try again.") from None
    limits.refund("login", who)
    return person


def _link(request: HttpRequest, person: Person, user_id: object) -> HttpResponse:
    if not isinstance(user := request.user, User) or str(user.pk) != user_id:
        raise ValidationError(NOT_FROM_HERE)
    identities.link(user, person)
    messages.success(request, f"You are {person.username} on Discord, and can log in with it.")
    return redirect("account")


def _log_in(request: HttpRequest, person: Person, started: QueryDict) -> HttpResponse:
    if identities.find_user(person) is None:
        if not SiteSettings.load().open_signup:
            raise ValidationError(UNKNOWN)
        count_sign_up(request)
    login(request, identities.user_of(person))
    onward = started.get("next", "")
    return redirect(onward if onward.startswith("/") and is_ours(request, onward) else "home")
