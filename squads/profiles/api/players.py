from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django_filters.filters import CharFilter
from django_filters.filterset import FilterSet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, status
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from riot_sync.accounts import correct_account, link_account, unlink_account
from riot_sync.models import Account
from riot_sync.riot_ids import parse_riot_id
from rosters.common import access
from rosters.common.api.base import LeagueView
from rosters.common.downloads import csv_download
from rosters.models import Player
from rosters.players.services.ratings import with_ratings
from squads.profiles.exporting import export_players
from squads.profiles.queries import with_accounts
from squads.profiles.serializers import players as serializers
from squads.profiles.services.erasing import erase_player
from squads.profiles.services.merging import merge_players


class PlayerFilter(FilterSet):
    riot_id = CharFilter(method="with_riot_id", validators=[parse_riot_id], help_text="Name#TAG; write # as %23.")
    discord_id = CharFilter()

    def with_riot_id(self, players: QuerySet[Player], name: str, text: str) -> QuerySet[Player]:
        return players.filter(account_links__account__lookup_key=parse_riot_id(text).key)


class PlayerView(LeagueView):
    queryset = Player.objects.none()
    serializer_class = serializers.PlayerSerializer

    def get_queryset(self) -> QuerySet[Player]:
        players = with_accounts(self.league.players.all())
        return players if self.league.is_lol else with_ratings(players, self.member)

    def reply_with(self, player: Player, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.get_serializer(self.get_queryset().get(pk=player.pk)).data, code)

    def saved(self, player: Player | None = None) -> Player:
        serializer = self.get_serializer(player, data=self.request.data, partial=player is not None)
        serializer.is_valid(raise_exception=True)
        return serializer.save()  # type: ignore[no-any-return]


@extend_schema_view(get=extend_schema(summary="List the players"))
class PlayerList(PlayerView, generics.ListAPIView):
    filterset_class = PlayerFilter

    @extend_schema(
        summary="Add a player; the next sync looks their accounts up", responses={201: serializers.PlayerSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        return self.reply_with(self.saved(), status.HTTP_201_CREATED)


@extend_schema_view(get=extend_schema(summary="Read a player"))
class PlayerDetail(PlayerView, generics.RetrieveAPIView):
    write_level = access.MEMBER

    @extend_schema(summary="Edit a player: members their own, admins anyone's")
    def patch(self, request: Request, slug: str, pk: int) -> Response:
        player = self.get_object()
        access.require_editable(self.member, player)
        return self.reply_with(self.saved(player))

    @extend_schema(summary="Erase a player for good; past games keep a “Former player”")
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        access.require_level(self.member, access.ADMIN)
        erase_player(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)


class PlayerMerge(PlayerView):
    @extend_schema(
        summary="Merge this duplicate or guest into another player", request=serializers.PlayerMergeSerializer
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        source = self.get_object()
        return self.reply_with(merge_players(source, self.read_body(serializers.PlayerMergeSerializer)["into"]))


class PlayerExport(LeagueView):
    read_level = access.ADMIN

    @extend_schema(summary="Download the players as CSV that imports back", responses={(200, "text/csv"): str})
    def get(self, request: Request, slug: str) -> HttpResponse:
        return csv_download(f"{slug}-players", export_players(self.league))


class AccountView(LeagueView):
    kind = access.LOL
    write_level = access.MEMBER
    queryset = Account.objects.none()
    serializer_class = serializers.AccountSerializer

    def admit(self, request: Request, **kwargs: Any) -> None:
        super().admit(request, **kwargs)
        self.player = get_object_or_404(self.league.players, pk=kwargs["pk"])
        if request.method not in SAFE_METHODS:
            access.require_editable(self.member, self.player)

    def get_queryset(self) -> QuerySet[Account]:
        return Account.objects.filter(links__player=self.player)


@extend_schema_view(get=extend_schema(summary="List a player's Riot accounts, each with its problem"))
class AccountList(AccountView, generics.ListAPIView):
    @extend_schema(
        summary="Link a Riot account; the next sync looks it up", responses={201: serializers.AccountSerializer}
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        link = link_account(self.player, self.read_body(serializers.AccountSerializer)["riot_id"])
        return Response(self.get_serializer(link.account).data, status.HTTP_201_CREATED)


@extend_schema_view(delete=extend_schema(summary="Unlink a Riot account"))
class AccountDetail(AccountView, generics.DestroyAPIView):
    lookup_url_kwarg = "account_pk"

    @extend_schema(summary="Correct a mistyped Riot ID")
    def patch(self, request: Request, **kwargs: Any) -> Response:
        """The reply is the account that took its place, with an id of its own. A name that came from the ID follows."""
        riot_id = self.read_body(serializers.AccountSerializer)["riot_id"]
        return Response(self.get_serializer(correct_account(self.player, self.get_object(), riot_id)).data)

    def perform_destroy(self, instance: Account) -> None:
        unlink_account(self.player, instance)
