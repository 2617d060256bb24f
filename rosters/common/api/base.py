from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, cast

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import set_response_etag
from rest_framework.exceptions import APIException
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request, override_method
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from rosters.common import access
from rosters.common.api.permissions import require_write_access, token_of
from rosters.models import League, Membership, User


class PreconditionFailed(APIException):
    status_code = 412
    default_detail = "This has changed since you read it. Read it again for its present ETag."


class BaseView(GenericAPIView):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A call has one type of reply, whatever is accepted: asking a download for CSV or ZIP is no error."""
        return super().perform_content_negotiation(request, force=True)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.admit(request, **kwargs)
        if "If-Match" in request.headers and request.method not in SAFE_METHODS:
            self.require_as_seen(request, **kwargs)

    def admit(self, request: Request, **kwargs: Any) -> None:
        """For checks that come after DRF's own, and before a call's version is compared."""

    def require_as_seen(self, request: Request, **kwargs: Any) -> None:
        if request.method == "POST" or not hasattr(self, "get"):
            raise PreconditionFailed("If-Match works only where a GET of the same address shows what is changed.")
        with override_method(self, request, "GET") as reading:
            current = self.finalize_response(reading, self.get(reading, **kwargs)).render()
        if request.headers["If-Match"].removeprefix("W/") not in {"*", current.get("ETag")}:
            raise PreconditionFailed

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        if request.method == "GET" and isinstance(response, Response):
            response.add_post_render_callback(set_response_etag)
        return super().finalize_response(request, response, *args, **kwargs)

    def read_body(self, serializer_class: type[BaseSerializer], **options: Any) -> dict[str, Any]:
        serializer = serializer_class(data=self.request.data, context=self.get_serializer_context(), **options)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


class LeagueView(BaseView):
    """A call under leagues/{slug}/. Members read and admins write, unless a view says otherwise."""

    permission_classes = [IsAuthenticated]
    read_level: str = access.MEMBER
    write_level: str = access.ADMIN
    kind: str | None = None
    # As in `access.league_view`.
    locks = True
    before_lock: Callable[[League], object] | None = None

    member: Membership
    league: League

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self.until_answered:
            return super().dispatch(request, *args, **kwargs)

    def admit(self, request: Request, **kwargs: Any) -> None:
        writes = request.method not in SAFE_METHODS
        level = self.write_level if writes else self.read_level
        self.member = access.load_member(
            self.user, kwargs["slug"], level=level, kind=self.kind, token=token_of(request)
        )
        self.league = self.member.league
        require_write_access(request)
        if writes and self.before_lock:
            self.before_lock(self.league)
        if writes and self.locks:
            request.data  # noqa: B018 - parsing can be slow, so it comes first
            self.until_answered.enter_context(access.locked(self.member))

    def handle_exception(self, exc: Exception) -> Response:
        self.until_answered.__exit__(type(exc), exc, exc.__traceback__)  # a refused call leaves nothing half done
        return super().handle_exception(exc)

    def get_serializer_context(self) -> dict[str, Any]:
        # Schema generation builds serializers without a request.
        return {**super().get_serializer_context(), "member": getattr(self, "member", None)}
