from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers

from riot_sync.riot_ids import MAX_TEXT_LENGTH
from rosters.common.api.fields import PlayersField
from rosters.common.links import public_url
from rosters.files import MAX_RATING
from squads.draws.serializers.replies import SavedDrawSerializer
from squads.honours.serializers import NightHonourSerializer
from squads.lineups.serializers.replies import SavedLineUpSerializer
from squads.lineups.serializers.requests import GuestSerializer
from squads.models import Night
from squads.models.nights import MAX_PRESENT
from squads.nights.services.nights import FORMAT_FIELDS
from squads.nights.services.repairs import RepairKind
from squads.results.serializers.games import NamedPlayerSerializer, SeenSerializer, scores_field, two


class NightFormatSerializer(serializers.ModelSerializer):
    """A League of Legends league can choose only `lobbies` and `fresh`."""

    class Meta:
        model = Night
        fields = [*FORMAT_FIELDS]


class ArrivalsSerializer(serializers.Serializer):
    players = PlayersField(max_length=MAX_PRESENT, required=False, help_text="The ids of the players who are here.")
    text = serializers.CharField(
        max_length=MAX_TEXT_LENGTH, required=False, help_text="A list, lobby chat or an op.gg link, with more players."
    )
    add_guests = serializers.BooleanField(required=False, help_text="Add the unknown names in `text` as guests.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.keys() & {"players", "text"}:
            raise serializers.ValidationError({"players": "Give `players` or `text`."})
        return attrs


class NewNightSerializer(ArrivalsSerializer, NightFormatSerializer):
    class Meta(NightFormatSerializer.Meta):
        fields = ["players", "text", "add_guests", *FORMAT_FIELDS]


class NightGuestSerializer(GuestSerializer):
    rating = serializers.FloatField(required=False, min_value=0, max_value=MAX_RATING, help_text="In a rated league.")


class AttendanceSerializer(serializers.Serializer):
    has_left = serializers.BooleanField(required=False)
    volunteers = serializers.BooleanField(required=False, help_text="Offers to sit out the next game that is made.")


class NightFilterSerializer(serializers.Serializer):
    state = serializers.ChoiceField(Night.State.choices, required=False)


class NextGameSerializer(SeenSerializer):
    same_teams = serializers.BooleanField(default=False, help_text="The last game's teams, with their sides swapped.")
    new_teams = serializers.BooleanField(default=False, help_text="Other teams, even if these are kept or unplayed.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["same_teams"] and attrs["new_teams"]:
            raise serializers.ValidationError("Ask for either the same teams or new ones.")
        return attrs


class MatchSerializer(SeenSerializer):
    teams = two(serializers.IntegerField(min_value=0), required=False, help_text="By default, those that are on.")
    winner = serializers.IntegerField(min_value=0, allow_null=True, help_text="One of `teams`, or null for a tie.")
    scores = scores_field()


class ExtraPlayerSerializer(SeenSerializer):
    extra_player = serializers.ChoiceField(Night.ExtraPlayer.choices, source="answer")


class RepairChoiceSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="repair or redraw.")
    token = serializers.CharField(required=False, max_length=64, help_text="Refuse unless the offer is still this one.")

    def validate_kind(self, kind: str) -> str:
        return serializers.ChoiceField(RepairKind.choices).to_internal_value(kind)


class NightPlayerSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class OfPlayerSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="player.pk")
    name = serializers.CharField(source="player.name")


class AttendeeSerializer(OfPlayerSerializer, AttendanceSerializer):
    rests = serializers.IntegerField(help_text="How many games they have sat out tonight.")


class NextBenchSerializer(serializers.Serializer):
    sure = NightPlayerSerializer(many=True, help_text="Those who are sure to sit out the next game.")
    either = NightPlayerSerializer(many=True, help_text="Those of whom some sit out too.")
    open_rests = serializers.IntegerField(help_text="How many of `either` sit out too.")


class RoundSerializer(serializers.Serializer):
    number = serializers.IntegerField(help_text="The round's number, from 1.")
    is_skipped = serializers.BooleanField(help_text="Whether it was given up without a result.")
    is_over = serializers.BooleanField(help_text="Whether it was played or skipped.")
    sheets = serializers.ListField(
        source="sheet_ids", child=serializers.IntegerField(), help_text="The ids of its line-ups or draws."
    )


class TableRowSerializer(serializers.Serializer):
    team = serializers.IntegerField(source="row.team", help_text="The team's index, from 0.")
    name = serializers.CharField()
    played = serializers.IntegerField(source="row.played", help_text="How many matches it has played.")
    wins = serializers.IntegerField(source="row.wins")
    ties = serializers.IntegerField(source="row.ties")
    losses = serializers.IntegerField(source="row.losses")
    scored = serializers.FloatField(source="row.scored", help_text="The goals or points that it scored.")
    conceded = serializers.FloatField(source="row.conceded", help_text="The goals or points scored against it.")
    points = serializers.IntegerField(source="row.points", help_text="Three for a win and one for a tie.")


class KeptTeamSerializer(serializers.Serializer):
    name = serializers.CharField()
    players = NightPlayerSerializer(many=True)


class MatchesSerializer(serializers.Serializer):
    draw = serializers.IntegerField(source="revision.sheet_id", help_text="The id of the draw that made the teams.")
    teams = KeptTeamSerializer(many=True)
    on = serializers.ListField(child=serializers.IntegerField(), help_text="Indexes into `teams`.")
    next = serializers.ListField(
        child=serializers.IntegerField(), help_text="The next match's teams, or the one that will meet the winner."
    )
    odds = serializers.FloatField(allow_null=True, help_text="Of the first team that is on, if you may see them.")
    table = TableRowSerializer(many=True, help_text="The evening's table, the leader first.")


class ListedNightSerializer(NightFormatSerializer):
    url = serializers.SerializerMethodField()
    state = serializers.CharField(help_text="planned, open, finished or cancelled.")

    class Meta(NightFormatSerializer.Meta):
        fields = ["id", "url", "state", "started_at", *FORMAT_FIELDS]

    def get_url(self, night: Night) -> str:
        return public_url(night.get_absolute_url(), self.context["request"])


class OverviewSerializer(serializers.Serializer):
    players = AttendeeSerializer(source="attendees", many=True, help_text="Everyone who has been checked in.")
    rounds = RoundSerializer(source="evening.rounds", many=True, help_text="The night's rounds so far.")
    sitting_out = NightPlayerSerializer(many=True, help_text="Those on the bench now.")
    next_bench = NextBenchSerializer(help_text="Who is to sit out the next game.")
    leavers = NightPlayerSerializer(many=True, help_text="Gone from teams that are yet to play: see `repair/`.")
    version = serializers.CharField(source="evening.version", help_text="New with other teams or results.")
    game = serializers.IntegerField(source="evening.game_number", help_text="As the page and the recap count.")
    bench_notes = serializers.ListField(child=serializers.CharField(), help_text="Rules that the bench breaks.")
    asks_about_extra_player = serializers.BooleanField(help_text="See `extra-player/`.")
    matches = MatchesSerializer(allow_null=True, help_text="With three or more teams.")


class NightSerializer(OverviewSerializer, ListedNightSerializer):
    class Meta(ListedNightSerializer.Meta):
        fields = [*ListedNightSerializer.Meta.fields, *OverviewSerializer().fields]


class CheckedInSerializer(NightSerializer):
    unknown = serializers.ListField(child=serializers.CharField(), help_text="Names in `text` that were not found.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="What was left out of `text`, and why.")

    class Meta(NightSerializer.Meta):
        fields = [*NightSerializer.Meta.fields, "unknown", "notes"]


class LineUpGameSerializer(SavedLineUpSerializer):
    round = serializers.IntegerField()
    other_lobbies = SavedLineUpSerializer(many=True)


class DrawGameSerializer(SavedDrawSerializer):
    round = serializers.IntegerField()
    other_lobbies = SavedDrawSerializer(many=True)

    class Meta(SavedDrawSerializer.Meta):
        fields = [*SavedDrawSerializer.Meta.fields, "round", "other_lobbies"]


GAME = PolymorphicProxySerializer("NightGame", [LineUpGameSerializer, DrawGameSerializer], None)
TEAMS = PolymorphicProxySerializer("NightTeams", [SavedLineUpSerializer, SavedDrawSerializer], None)


class OfferedSeatSerializer(OfPlayerSerializer):
    role = serializers.CharField(help_text="Blank in a draw.")
    comes_in = serializers.BooleanField(help_text="Whether they were not in these teams before.")
    moves = serializers.BooleanField(help_text="Whether they change team or role.")


class OfferedTeamSerializer(serializers.Serializer):
    name = serializers.CharField()
    players = OfferedSeatSerializer(many=True)


class OfferSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="repair or redraw.")
    teams = OfferedTeamSerializer(many=True)
    moves = serializers.IntegerField(help_text="How many of those who stay change team or role.")
    gap = serializers.FloatField(allow_null=True, help_text="Null where ratings are withheld.")
    odds = serializers.FloatField(allow_null=True, help_text="With two teams, the first one's chance.")
    token = serializers.CharField(help_text="Send it with your choice, to take only this very offer.")


class VacancySerializer(serializers.Serializer):
    sheet = serializers.IntegerField(source="revision.sheet_id", help_text="The id of the line-up or draw.")
    leavers = NightPlayerSerializer(many=True, help_text="Those who have left it.")
    offers = OfferSerializer(many=True, help_text="Empty when too few are left.")


class RecapGameSerializer(serializers.Serializer):
    number = serializers.IntegerField(help_text="Its place among the night's games, from 1.")
    result = serializers.IntegerField(source="result_id")
    verdict = serializers.CharField()
    team_names = serializers.ListField(child=serializers.CharField())
    teams = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()), help_text="Each team's players, by name."
    )
    winner = serializers.IntegerField(allow_null=True, help_text="An index into `teams`; null for a tie.")
    note = serializers.CharField(help_text="What the members wrote about it.")
    voted_best = NamedPlayerSerializer(many=True, help_text="Those with the most votes.")


class RecapPlayerSerializer(NightPlayerSerializer):
    id = serializers.IntegerField(source="player_id")


class RecapRecordSerializer(RecapPlayerSerializer):
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    ties = serializers.IntegerField()


class RiserSerializer(RecapPlayerSerializer):
    gain = serializers.FloatField(help_text="How far their strength rose during the night.")


class RecapUpsetSerializer(serializers.Serializer):
    game = serializers.IntegerField(help_text="The game's `number`.")
    team_name = serializers.CharField(help_text="The team that won against the odds.")
    players = serializers.ListField(child=serializers.CharField(), help_text="The winners' names.")
    odds = serializers.FloatField(help_text="The chance that the winners had, from 0 to 1.")


class RecapSerializer(serializers.Serializer):
    """Where ratings are withheld there is no upset, and nobody is named as having risen."""

    games = RecapGameSerializer(many=True, help_text="The night's games, in order.")
    records = RecapRecordSerializer(many=True, help_text="Each player's wins and losses on the night.")
    upset = RecapUpsetSerializer(allow_null=True, help_text="The least likely win; null if there was none.")
    risers = RiserSerializer(many=True, help_text="Those whose strength rose most.")
    tables = serializers.ListField(child=TableRowSerializer(many=True), help_text="One for each set of kept teams.")
    honours = NightHonourSerializer(many=True, help_text="For members' eyes.")
    shareable_honours = NightHonourSerializer(
        many=True, help_text="Those that may be posted: without the figures of anyone who has not agreed."
    )
