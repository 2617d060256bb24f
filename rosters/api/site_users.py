from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.api.base import BaseView
from rosters.api.permissions import SiteAdmin
from rosters.links import public_url
from rosters.models import SiteSettings, User
from rosters.services import accounts


class SiteSettingsSerializer(serializers.ModelSerializer):
    class Meta:
        model = SiteSettings
        fields = ["open_signup", "anyone_creates_leagues"]


class SiteUserSerializer(serializers.ModelSerializer):
    is_site_admin = serializers.BooleanField(source="is_superuser", read_only=True)

    class Meta:
        model = User
        fields = ["id", "username", "is_site_admin", "may_create_leagues", "last_login"]
        read_only_fields = ["username", "last_login"]


class ResetLinkSerializer(serializers.Serializer):
    url = serializers.URLField()


@extend_schema(tags=["site"])
class SiteSettingsDetail(BaseView):
    permission_classes = [SiteAdmin]
    serializer_class = SiteSettingsSerializer

    def get(self, request: Request) -> Response:
        """Who may sign up, and who may create leagues."""
        return Response(self.get_serializer(SiteSettings.load()).data)

    def patch(self, request: Request) -> Response:
        """Change who may sign up or create leagues."""
        site = accounts.update_site(**self.read_body(SiteSettingsSerializer, partial=True))
        return Response(self.get_serializer(site).data)


@extend_schema(tags=["site"])
class UsersView(BaseView):
    permission_classes = [SiteAdmin]
    queryset = User.objects.alphabetical()
    serializer_class = SiteUserSerializer


class UserList(ListModelMixin, UsersView):
    def get(self, request: Request) -> Response:
        """Every account of the site."""
        return self.list(request)


class UserDetail(UsersView):
    def patch(self, request: Request, pk: int) -> Response:
        """Let a user create leagues, or stop them."""
        user, changes = self.get_object(), self.read_body(SiteUserSerializer, partial=True)
        accounts.allow_creating_leagues(user, changes.get("may_create_leagues", user.may_create_leagues))
        return Response(self.get_serializer(user).data)


class ResetLink(UsersView):
    @extend_schema(request=None, responses={201: ResetLinkSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Make a link that lets the user choose a new password. It works once, within three days."""
        return Response({"url": public_url(accounts.reset_path(self.get_object()), request)}, status.HTTP_201_CREATED)
