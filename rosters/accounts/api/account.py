"""The caller's own account. Changes need a read-write token for the whole account, the strongest that there is,
so no token can make a stronger one."""

from django.contrib.auth import update_session_auth_hash
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.mixins import DestroyModelMixin, ListModelMixin
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.accounts.serializers import (
    ApiTokenSerializer,
    MeSerializer,
    NewApiTokenSerializer,
    PasswordChangeSerializer,
)
from rosters.accounts.services import api_tokens, users
from rosters.common.api.base import BaseView
from rosters.common.api.permissions import token_of
from rosters.models import ApiToken


@extend_schema(tags=["account"])
class Me(BaseView):
    permission_classes = [IsAuthenticated]
    serializer_class = MeSerializer

    def get(self, request: Request) -> Response:
        """Who the caller is. Any token may ask."""
        return Response(self.get_serializer(self.user).data)


@extend_schema(tags=["account"])
class Password(BaseView):
    @extend_schema(request=PasswordChangeSerializer, responses={204: None})
    def put(self, request: Request) -> Response:
        """Change the password, which logs out every other browser. Tokens keep working."""
        users.change_password(self.user, **self.read_body(PasswordChangeSerializer))
        if token_of(request) is None:
            update_session_auth_hash(request, self.user)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["account"])
class TokensView(BaseView):
    queryset = ApiToken.objects.none()
    serializer_class = ApiTokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return self.user.api_tokens.select_related("league")


class TokenList(ListModelMixin, TokensView):
    def get(self, request: Request) -> Response:
        """The caller's API tokens, without their secrets."""
        return self.list(request)

    @extend_schema(responses={201: NewApiTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make an API token. A read-only token, or one for one league, may not."""
        token, secret = api_tokens.create_token(self.user, **self.read_body(ApiTokenSerializer))
        return Response({**self.get_serializer(token).data, "token": secret}, status.HTTP_201_CREATED)


class TokenDetail(DestroyModelMixin, TokensView):
    def delete(self, request: Request, pk: int) -> Response:
        """Revoke an API token."""
        return self.destroy(request)
