from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.exceptions import APIException
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common.api.base import LeagueView
from rosters.common.api.schema import DETAIL
from squads.events.serializers import CursorSerializer, FeedSerializer
from squads.events.services import KEPT_FOR, latest_number

EVENTS_A_CALL = 200


class CursorLost(APIException):
    status_code = 410
    default_detail = (
        f"The events after this cursor are gone: they are kept for {KEPT_FOR.days} days. "
        "Take the present cursor, and read the league afresh."
    )


class EventFeed(LeagueView):
    serializer_class = FeedSerializer

    @extend_schema(
        parameters=[CursorSerializer],
        responses={200: FeedSerializer, 410: OpenApiResponse(DETAIL, CursorLost.default_detail)},
    )
    def get(self, request: Request, slug: str) -> Response:
        """What has happened since a cursor. Each event comes once, in order, and none is missed."""
        query = CursorSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        latest = latest_number(self.league)
        after = query.validated_data.get("after", latest)
        events = list(self.league.events.filter(number__range=(after + 1, latest))[:EVENTS_A_CALL])
        # A cursor from the future is that of a site which has since been restored from a backup.
        if after > latest or (events and events[0].number != after + 1):
            raise CursorLost
        return Response(self.get_serializer({"events": events, "cursor": after + len(events)}).data)
