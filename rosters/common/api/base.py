from typing import Any, cast

from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request
from rest_framework.serializers import BaseSerializer

from rosters.common import access
from rosters.common.api.permissions import require_write_access, token_of
from rosters.models import League, Membership, User


class BaseView(GenericAPIView):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A call has one type of reply, whatever is accepted: asking a download for CSV or ZIP is no error."""
        return super().perform_content_negotiation(request, force=True)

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

    member: Membership
    league: League

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        level = self.read_level if request.method in SAFE_METHODS else self.write_level
        self.member = access.load_member(
            self.user, kwargs["slug"], level=level, kind=self.kind, token=token_of(request)
        )
        self.league = self.member.league
        require_write_access(request)

    def get_serializer_context(self) -> dict[str, Any]:
        # Schema generation builds serializers without a request.
        return {**super().get_serializer_context(), "member": getattr(self, "member", None)}
