"""Who may see what. A request reaches a league only through a membership loaded here, and everything else
through that league's related managers, so an id from another league is simply not found."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.views.decorators.http import require_http_methods

from rosters.common.links import previous_page, redirect_back
from rosters.models import ApiToken, League, Membership, Player, SiteSettings, User

MEMBER, ADMIN, OWNER = Membership.Level.MEMBER, Membership.Level.ADMIN, Membership.Level.OWNER
LOL, RATED = League.Kind.LOL, League.Kind.RATED
READ, WRITE, READ_WRITE = ("GET", "HEAD"), ("POST",), ("GET", "HEAD", "POST")
NO_LEAGUE = "There is no such league."

View = Callable[..., HttpResponseBase]


class UserRequest(HttpRequest):
    """A request that has passed the login check."""

    user: User


def memberships(user: User, token: ApiToken | None = None) -> QuerySet[Membership]:
    scope = {"league": token.league_id} if token and token.league_id else {}
    return Membership.objects.filter(user=user.pk, **scope).select_related("league")


def load_member(
    user: User, slug: str, *, level: str = MEMBER, kind: str | None = None, token: ApiToken | None = None
) -> Membership:
    """404 for a stranger, who must not learn that the league exists; 403 for a member below the level."""
    try:
        member = memberships(user, token).get(league__slug=slug)
    except Membership.DoesNotExist:
        raise Http404(NO_LEAGUE) from None
    if kind and member.league.kind != kind:
        raise Http404(NO_LEAGUE)
    member.user = user
    require_level(member, level)
    return member


def require_level(member: Membership, level: str) -> None:
    if not member.reaches(level):
        raise PermissionDenied(f"Only the league's {level}s can do that.")


@contextmanager
def locked(member: Membership) -> Iterator[None]:
    """The promise "under the lock": the league's other writers wait, and the league and member are read again."""
    level = member.level
    with transaction.atomic():
        try:
            member.league.refresh_from_db(from_queryset=League.objects.select_for_update(no_key=True))
            member.refresh_from_db(fields=["level"])
        except ObjectDoesNotExist:
            raise Http404(NO_LEAGUE) from None
        require_level(member, level)
        yield


def league_view(
    level: str = MEMBER,
    *,
    methods: tuple[str, ...] = READ,
    kind: str | None = None,
    locks: bool = True,
    before_lock: Callable[[League], object] | None = None,
) -> Callable[[Callable[Concatenate[HttpRequest, Membership, ...], HttpResponseBase]], View]:
    """Give a page the visitor's membership in place of the slug, and answer a POST under the league's lock.

    A view that stores nothing, or has slow work to do before it enters `locked`, sets `locks=False`.
    One that needs the league's strengths, as making teams does, sets `before_lock=learn`.
    When a service refuses a button's action, its reason is shown on the page that the visitor came from.
    """

    def decorate(view: Callable[Concatenate[HttpRequest, Membership, ...], HttpResponseBase]) -> View:
        allowed: View = require_http_methods(list(methods))(view)

        @wraps(view)
        def guarded(request: UserRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            member = load_member(request.user, slug, level=level, kind=kind)
            request.member = member  # type: ignore[attr-defined]
            try:
                if before_lock and request.method == "POST":
                    before_lock(member.league)
                with locked(member) if locks and request.method == "POST" else nullcontext():
                    return allowed(request, member, **kwargs)
            except ValidationError as error:
                messages.error(request, " ".join(error.messages))
            except Http404:
                if not previous_page(request):
                    raise
                messages.error(request, "Someone has just changed or removed that, so nothing was done.")
            return redirect_back(request, member.league.get_absolute_url())

        return guarded

    return decorate


def site_admin_view(view: View) -> View:
    @wraps(view)
    def guarded(request: UserRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied("Only the site's admin can do that.")
        return view(request, **kwargs)

    return guarded


def require_editable(member: Membership, player: Player) -> None:
    if not member.may_edit(player):
        raise PermissionDenied("Only admins can edit someone else's player.")


def may_create_leagues(user: User) -> bool:
    return user.is_superuser or user.may_create_leagues or SiteSettings.load().anyone_creates_leagues


def league_context(request: HttpRequest) -> dict[str, Any]:
    member = getattr(request, "member", None)
    return {"member": member, "league": member.league} if member else {}
