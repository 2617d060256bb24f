"""Adding many players at once. A list is read before the lock is taken."""

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.common import access
from rosters.common.api.base import LeagueView
from rosters.common.api.parsers import JSONParser
from rosters.files import Corrections, Person
from rosters.files.cells import clean
from rosters.files.riot_ids import RiotId, scan_line
from rosters.players.forms.people import people_to_add, read_for_league
from rosters.players.reading import ListReading, reading_reply
from squads.profiles.serializers import adding as serializers
from squads.profiles.services.adding import LolImportPlan, plan_import, sync_new_accounts


def require_readable(reading: ListReading, field: str) -> None:
    if reading.problems:
        raise ValidationError({field: [str(problem) for problem in reading.problems]})


class PlayerImport(LeagueView):
    parser_classes = [JSONParser, MultiPartParser]
    serializer_class = serializers.PlayersImportedSerializer
    locks = False

    @extend_schema(summary="Add and update players from a list or a file", request=serializers.PlayerImportSerializer)
    def post(self, request: Request, slug: str) -> Response:
        body = self.read_body(serializers.PlayerImportSerializer)
        options = {"encoding": body.get("encoding") or None, "number_repeats": body["number_repeats"]}
        reading = read_for_league(self.league, body["source"], body["corrections"], **options)
        require_readable(reading, "file" if "file" in body else "text")
        people = people_to_add(reading)
        with access.locked(self.member):
            plan = plan_import(self.member, people, body.get("roster"))
            reply = {"changes": plan.changes, "version": plan.version}
            # A preview is carried out and undone, so that it is refused whenever the import would be.
            done = plan.carry_out(body.get("seen"), keep=body["keep"])
            if not body["preview"]:
                sync_new_accounts(plan)
            transaction.set_rollback(body["preview"])
        roster = done.roster.pk if done.roster and not body["preview"] else None
        read = {"people": people, "notes": reading.found.notes, "reading": reading_reply(reading.found)}
        return Response(self.get_serializer({**done._asdict(), **reply, **read, "roster": roster}).data)


class PlayerPaste(LeagueView):
    kind = access.LOL
    serializer_class = serializers.PastedSerializer
    locks = False

    @extend_schema(summary="Add players from pasted Riot IDs, and start a sync", request=serializers.PasteSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Only Riot IDs count here. `players/import/` takes names, ranks and roles as well."""
        text = self.read_body(serializers.PasteSerializer)["text"]
        reading = read_for_league(self.league, text, Corrections(), number_repeats=True, ratings_matter=False)
        ids = [each for person in reading.found.everyone for each in person.riot_ids]
        people = [Person(clean(RiotId.split(each).name), riot_ids=(each,)) for each in ids]
        if not people:
            require_readable(reading, "text")
            raise ValidationError({"text": ["There is no Riot ID in that. One looks like Name#TAG."]})
        pieces = (piece for line in text.splitlines() for piece in scan_line(line))
        unread = [piece for piece, mention in pieces if not (mention and mention.riot_id.tag)]
        with access.locked(self.member):
            plan = LolImportPlan(self.member, people)
            plan.carry_out()
            sync = sync_new_accounts(plan)
        reply = {
            "added": [riot_id for riot_id, key in plan.links.items() if key in plan.added],
            "linked": [riot_id for riot_id, key in plan.links.items() if key in plan.known],
            "known": plan.known_ids,
            "unread": unread,
            "sync": sync and sync.pk,
        }
        return Response(self.get_serializer(reply).data)
