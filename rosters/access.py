"""Who may see what. A request reaches a league only through a membership loaded here, and everything else
through that league's related managers, so an id from another league is simply not found."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, Concatenate, TypeVar

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.views.decorators.http import require_http_methods

from rosters.compiled import compiled, first, first_or_404
from rosters.links import redirect_back
from rosters.models import ApiToken, League, Membership, Player, SiteSettings, User

MEMBER, ADMIN, OWNER = Membership.Level.MEMBER, Membership.Level.ADMIN, Membership.Level.OWNER
LOL, RATED = League.Kind.LOL, League.Kind.RATED
READ, WRITE, READ_WRITE = ("GET", "HEAD"), ("POST",), ("GET", "HEAD", "POST")

View = Callable[..., HttpResponseBase]
Owned = TypeVar("Owned", bound=Model)


class UserRequest(HttpRequest):
    """A request that has passed the login check."""

    user: User


def memberships(user: User, token: ApiToken | None = None) -> QuerySet[Membership]:
    found = user.memberships.select_related("league")
    return found.filter(league_id=token.league_id) if token and token.league_id else found


def load_member(
    user: User, slug: str, *, level: str = MEMBER, kind: str | None = None, token: ApiToken | None = None
) -> Membership:
    """404 for a stranger, who must not learn that the league exists; 403 for a member below the level."""
    member = first(_membership(user.pk, slug))
    opened = token.league_id if token else None
    if member is None or kind not in {None, member.league.kind} or opened not in {None, member.league_id}:
        raise Http404("There is no such league.")
    member.user = user
    require_level(member, level)
    return member


@compiled
def _membership(user_id: int, slug: str) -> QuerySet[Membership]:
    return Membership.objects.select_related("league").filter(user=user_id, league__slug=slug)


def load_from(league: League, model: type[Owned], pk: int, *related: str) -> Owned:
    """One of the league's own by its id, with these relations selected, or a 404."""
    found: Owned = first_or_404(_lookup(model, related)(league.pk, pk))
    found.league = league  # type: ignore[attr-defined]
    return found


@cache
def _lookup(model: type[Owned], related: tuple[str, ...]) -> Callable[[int, int], list[Owned]]:
    rows = model._default_manager.select_related(*related) if related else model._default_manager.all()
    return compiled(lambda league_id, pk: rows.filter(league=league_id, pk=pk))


def require_level(member: Membership, level: str) -> None:
    if not member.reaches(level):
        raise PermissionDenied(f"Only the league's {level}s can do that.")


def league_view(
    level: str = MEMBER, *, methods: tuple[str, ...] = READ, kind: str | None = None
) -> Callable[[Callable[Concatenate[HttpRequest, Membership, ...], HttpResponseBase]], View]:
    """Give a page the visitor's membership in place of the slug.

    When a service refuses a button's action, its reason is shown on the page that the visitor came from.
    """

    def decorate(view: Callable[Concatenate[HttpRequest, Membership, ...], HttpResponseBase]) -> View:
        allowed: View = require_http_methods(list(methods))(view)

        @wraps(view)
        def guarded(request: UserRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            member = load_member(request.user, slug, level=level, kind=kind)
            request.member = member  # type: ignore[attr-defined]
            try:
                return allowed(request, member, **kwargs)
            except ValidationError as error:
                messages.error(request, " ".join(error.messages))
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
