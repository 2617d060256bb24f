from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from riot_sync import keys, syncs
from riot_sync.models import AccountLink, Sync
from riot_sync.serializers import (
    NewRiotKeySerializer,
    RiotKeyStatusSerializer,
    SyncSerializer,
    TrackedAccountSerializer,
)
from rosters.common.access import LOL
from rosters.common.api.base import BaseView, LeagueView
from rosters.common.api.permissions import SiteAdmin


class SyncView(LeagueView):
    kind = LOL
    queryset = Sync.objects.none()
    serializer_class = SyncSerializer
    filter_backends = []

    def get_queryset(self) -> QuerySet[Sync]:
        return self.league.syncs.defer("plan_json")


class SyncList(ListModelMixin, SyncView):
    def get(self, request: Request, **kwargs: Any) -> Response:
        """The league's latest syncs, newest first."""
        return self.list(request)

    @extend_schema(request=None, responses={201: SyncSerializer})
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Sync with Riot now. If a sync is already open, the reply is that one."""
        return Response(SyncSerializer(syncs.start_sync(self.league)).data, status.HTTP_201_CREATED)


class SyncDetail(SyncView):
    def get(self, request: Request, **kwargs: Any) -> Response:
        """A sync's state and progress."""
        return Response(SyncSerializer(self.get_object()).data)


class TrackedAccounts(ListModelMixin, LeagueView):
    kind = LOL
    queryset = AccountLink.objects.none()
    serializer_class = TrackedAccountSerializer
    filter_backends = []

    def get_queryset(self) -> QuerySet[AccountLink]:
        return self.league.account_links.select_related("account").defer("account__latest_codes")

    def get(self, request: Request, **kwargs: Any) -> Response:
        """The Riot accounts that the league's syncs read, each with what is wrong with it, if anything."""
        return self.list(request)


class RiotKeyView(BaseView):
    permission_classes = [SiteAdmin]
    serializer_class = RiotKeyStatusSerializer

    def get(self, request: Request) -> Response:
        """Whether the site has a working Riot key. The key itself is never given out."""
        return Response(RiotKeyStatusSerializer(keys.key_status()).data)

    @extend_schema(request=NewRiotKeySerializer, responses=RiotKeyStatusSerializer)
    def put(self, request: Request) -> Response:
        """Test a key with Riot, keep it if it works, and resume the syncs that were waiting for one."""
        syncs.save_key(self.read_body(NewRiotKeySerializer)["key"])
        return self.get(request)

    def delete(self, request: Request) -> Response:
        """Remove the saved key. RIOT_API_KEY applies again if it is set."""
        keys.remove_key()
        return Response(status=status.HTTP_204_NO_CONTENT)
