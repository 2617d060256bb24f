from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.accounts.serializers import ResetLinkSerializer, SiteSettingsSerializer, SiteUserSerializer
from rosters.accounts.services import users
from rosters.common.api.base import BaseView
from rosters.common.api.permissions import SiteAdmin
from rosters.common.links import public_url
from rosters.models import SiteSettings, User


@extend_schema(tags=["site"])
class SiteSettingsDetail(BaseView):
    permission_classes = [SiteAdmin]
    serializer_class = SiteSettingsSerializer

    def get(self, request: Request) -> Response:
        """Who may sign up, and who may create leagues."""
        return Response(self.get_serializer(SiteSettings.load()).data)

    def patch(self, request: Request) -> Response:
        """Change who may sign up or create leagues."""
        site = users.update_site(**self.read_body(SiteSettingsSerializer, partial=True))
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
        """Let a user create leagues or make them an admin of the site, or take that back."""
        user = self.get_object()
        users.update_user(self.user, user, **self.read_body(SiteUserSerializer, partial=True))
        return Response(self.get_serializer(user).data)


class ResetLink(UsersView):
    @extend_schema(request=None, responses={201: ResetLinkSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Make a link that sets the user's password. It works once, within three days, and ends any other."""
        return Response({"url": public_url(users.reset_path(self.get_object()), request)}, status.HTTP_201_CREATED)
