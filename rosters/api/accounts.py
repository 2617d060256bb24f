"""The caller's own account. Changes need a read-write token for the whole account, the strongest that there is,
so no token can make a stronger one."""

from django.contrib.auth import update_session_auth_hash
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.mixins import DestroyModelMixin, ListModelMixin
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from rosters import access
from rosters.api.base import BaseView
from rosters.api.permissions import token_of
from rosters.models import ApiToken, League, User
from rosters.services import accounts, api_tokens

MAX_PASSWORD_LENGTH = 1000


class MeSerializer(serializers.ModelSerializer):
    is_site_admin = serializers.BooleanField(source="is_superuser")
    may_create_leagues = serializers.SerializerMethodField()

    class Meta:
        model = User
        fields = ["id", "username", "is_site_admin", "may_create_leagues"]

    def get_may_create_leagues(self, user: User) -> bool:
        return access.may_create_leagues(user)


class PasswordChangeSerializer(serializers.Serializer):
    old_password = serializers.CharField(max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False)
    new_password = serializers.CharField(max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False)


class ApiTokenSerializer(serializers.ModelSerializer):
    can_write = serializers.BooleanField(default=False)
    league = serializers.SlugField(
        max_length=60, required=False, allow_null=True, help_text="A league's slug limits the token to that league."
    )

    class Meta:
        model = ApiToken
        fields = ["id", "name", "can_write", "league", "created_at", "last_used_on"]

    def validate_league(self, slug: str | None) -> League | None:
        if slug is None:
            return None
        member = access.memberships(self.context["request"].user).filter(league__slug=slug).first()
        if member is None:
            raise serializers.ValidationError("You are in no league with that slug.")
        return member.league

    def to_representation(self, token: ApiToken) -> dict[str, object]:
        return {**super().to_representation(token), "league": token.league.slug if token.league else None}


class NewApiTokenSerializer(ApiTokenSerializer):
    token = serializers.CharField(read_only=True, help_text="The secret. It is shown only this once.")

    class Meta(ApiTokenSerializer.Meta):
        fields = [*ApiTokenSerializer.Meta.fields, "token"]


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
        accounts.change_password(self.user, **self.read_body(PasswordChangeSerializer))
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
