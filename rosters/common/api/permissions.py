from typing import TYPE_CHECKING

from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request

from rosters.models import ApiToken

if TYPE_CHECKING:
    from rest_framework.views import APIView


def token_of(request: Request) -> ApiToken | None:
    return request.auth if isinstance(request.auth, ApiToken) else None


def require_write_access(request: Request) -> None:
    token = token_of(request)
    if token and not token.can_write and request.method not in SAFE_METHODS:
        raise PermissionDenied("This token can only read.")


def require_whole_account(request: Request) -> None:
    require_write_access(request)
    if (token := token_of(request)) and token.league_id:
        raise PermissionDenied("This token is for one league only.")


class WholeAccount(IsAuthenticated):
    """The default: a call about no one league, which a token for one league may not make."""

    def has_permission(self, request: Request, view: "APIView") -> bool:
        require_whole_account(request)
        return super().has_permission(request, view)


class SiteAdmin(WholeAccount):
    message = "Only the site's admin can do that."

    def has_permission(self, request: Request, view: "APIView") -> bool:
        return super().has_permission(request, view) and request.user.is_superuser
