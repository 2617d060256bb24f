from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from riot_sync import keys, syncs
from riot_sync.models import AccountLink, Sync
from rosters.common.access import LOL
from rosters.common.api.base import BaseView, LeagueView
from rosters.common.api.permissions import SiteAdmin


@extend_schema_field({"type": "string", "enum": Sync.State.values})
class SyncStateField(serializers.CharField):
    """Spelt out in place, so that the schema's other fields called "state" keep their names."""


class SyncSerializer(serializers.ModelSerializer):
    state = SyncStateField()
    problem = serializers.CharField(help_text="Why it failed, in plain words; otherwise empty.")
    seconds_left = serializers.IntegerField(allow_null=True, help_text="An estimate, while it runs.")

    class Meta:
        model = Sync
        fields = [
            *("id", "state", "problem", "created_at", "finished_at"),
            *("matches_read", "matches_left", "matches_postponed", "seconds_left"),
        ]


class TrackedAccountSerializer(serializers.Serializer):
    player = serializers.IntegerField(source="player_id")
    riot_id = serializers.CharField(source="account.riot_id")
    platform = serializers.CharField(source="account.platform", help_text="Empty until a sync has looked it up.")
    is_imported = serializers.BooleanField(source="account.is_imported")
    problem = serializers.CharField(source="account.problem", help_text="In plain words; empty if there is none.")


class NewRiotKeySerializer(serializers.Serializer):
    key = serializers.CharField(max_length=keys.MAX_KEY_LENGTH, write_only=True)


class RiotKeyStatusSerializer(serializers.Serializer):
    is_working = serializers.BooleanField(help_text="There is a key, and Riot has not refused it.")
    summary = serializers.CharField()
    saved_at = serializers.DateTimeField(allow_null=True, help_text="Null unless a key was saved on the site.")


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
