"""What a league's export holds, and what stays behind. A test fails on any model or field that is in neither list.

Every export must import into every later release. A new table, or a new field with a default, needs only its name
here, since older exports then get no rows or the default. Any other change to what travels, stored JSON included,
raises `VERSION` and needs a step that brings older rows up to date as they are read.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from django.db import models
from django.db.models.functions import Coalesce
from msgspec import Meta, Raw, Struct

from rosters.files import MAX_RATING
from rosters.files.figures import MAX_FIGURE, MAX_MINUTES, NUMBERS
from rosters.files.results import MAX_GAMES
from rosters.groups.services.rosters import MAX_ROSTERS
from rosters.models import League, Player, Rating, Role, Roster, Rule
from rosters.models.leagues import Queue
from rosters.models.players import MAX_FORMER_NAMES
from squads import models as squads
from squads.results.services.seasons import MAX_SEASONS

VERSION = 1

Side = Literal[0, 1]
Chance = Annotated[float, Meta(ge=0, le=1)]
Words = Annotated[str, Meta(max_length=200)]
Roles = Annotated[list[Role], Meta(max_length=len(Role))]


class FormerAnswer(Struct):
    guest: Annotated[str, Meta(max_length=80)]
    is_in: bool
    position: Annotated[int, Meta(ge=0, le=2**30)]
    has_waited: bool
    is_own: bool


@dataclass(frozen=True, eq=False)
class Table:
    """Fields go by name, with spaces between. Rows keep their order, and need an `id` only if others point at them.
    A field that `stays` gets its default on the new site: no login, or a new token."""

    name: str
    model: type[models.Model]
    league_path: str
    travels: str
    stays: str = ""
    # Where the model's field allows more than the site ever stores. `Raw` JSON is checked in `stored`.
    shapes: Mapping[str, Any] = field(default_factory=dict)
    read_as: Mapping[str, models.Expression] = field(default_factory=dict)
    most: int | None = None

    @property
    def file_name(self) -> str:
        return f"{self.name}.jsonl"

    @property
    def columns(self) -> dict[str, models.Field]:
        return self._fields(self.travels)

    @property
    def left_behind(self) -> dict[str, models.Field]:
        return self._fields(self.stays)

    def _fields(self, names: str) -> dict[str, models.Field]:
        fields = {each.name: each for each in self.model._meta.fields}
        return {name: fields[name] for name in names.split()}


TABLES = (
    Table(
        "settings",
        League,
        "pk",
        "name kind created_at model queues history_depth reads_tournament_games ratings_visible draw_by_learned",
        stays="slug is_demo version",
        shapes={"queues": Annotated[list[Queue], Meta(min_length=1, max_length=len(Queue))]},
        most=1,
    ),
    Table(
        "players",
        Player,
        "league",
        "id name former_names is_guest is_erased discord_id tags created_at "
        "main_role offered_roles refused_roles entered_rank is_rank_a_guess",
        stays="user",
        shapes={
            "former_names": Annotated[list[Words], Meta(max_length=MAX_FORMER_NAMES)],
            "tags": Annotated[list[Words], Meta(max_length=100)],
            "offered_roles": Roles,
            "refused_roles": Roles,
        },
        most=20_000,  # with the erased
    ),
    Table(
        "ratings",
        Rating,
        "player__league",
        "player rater_name value is_current is_guess created_at",
        stays="rater",
        shapes={"value": Annotated[float, Meta(ge=0, le=MAX_RATING)]},
        read_as={"rater_name": Coalesce("rater__username", "rater_name")},
    ),
    Table("rosters", Roster, "league", "id name", most=MAX_ROSTERS),
    Table("roster_players", Roster.players.through, "roster__league", "roster player"),
    Table("rules", Rule, "league", "id roster kind team tag"),
    Table("rule_players", Rule.players.through, "rule__league", "rule player"),
    Table("seasons", squads.Season, "league", "name starts_at", most=MAX_SEASONS),
    Table("sheets", squads.TeamSheet, "league", "id kind roster created_at", stays="token"),
    Table(
        "revisions",
        squads.Revision,
        "sheet__league",
        "id sheet number reason lobby team_names odds inputs outcome report created_at",
        stays="created_by",
        shapes={
            "team_names": Annotated[list[Annotated[str, Meta(max_length=80)]], Meta(min_length=1, max_length=5000)],
            "odds": Chance,
            **dict.fromkeys(["inputs", "outcome", "report"], Raw),
        },
    ),
    Table("seats", squads.Seat, "revision__sheet__league", "revision number player team role score"),
    Table(
        "rounds_plans",
        squads.RoundsPlan,
        "league",
        "id roster rounds revision content created_at",
        stays="token",
        shapes={"content": Raw},
    ),
    Table("plan_seats", squads.PlanSeat, "plan__league", "plan number player"),
    Table(
        "results",
        squads.Result,
        "league",
        "id revision team_a team_b name_a name_b published_odds on_pitch played_at winner score_a score_b "
        "is_voided note uid source_file source_key fingerprint",
        stays="stamp",
        shapes={"winner": Side, "published_odds": Chance},
        most=MAX_GAMES,
    ),
    Table("appearances", squads.Appearance, "result__league", "result player side", shapes={"side": Side}),
    Table("result_changes", squads.ResultChange, "league", "result action detail created_at", stays="user"),
    Table("votes", squads.Vote, "result__league", "result player", stays="voter"),
    Table("tallies", squads.Tally, "result__league", "result player points"),
    Table(
        "scoreboards",
        squads.Scoreboard,
        "league",
        "id result contradicts sheet digest minutes winner blue_side played_at created_at",
        stays="added_by",
        shapes={"winner": Side, "blue_side": Side, "minutes": Annotated[float, Meta(ge=0, le=MAX_MINUTES)]},
    ),
    Table(
        "score_lines",
        squads.ScoreLine,
        "scoreboard__league",
        "scoreboard player side riot_id account_key role champion kills deaths assists cs gold damage vision",
        shapes={"side": Side, **dict.fromkeys(NUMBERS, Annotated[int, Meta(ge=0, le=MAX_FIGURE)])},
    ),
    Table("known_accounts", squads.KnownAccount, "league", "key player"),
    Table(
        "night_plans",
        squads.NightPlan,
        "league",
        "id place note capacity allows_guests is_weekly time_zone local_time last_date",
        stays="host token",
    ),
    Table(
        "nights",
        squads.Night,
        "league",
        "id place note capacity allows_guests state plan starts_at started_at changed_at "
        "team_count team_size lobbies fixtures extra_player fresh",
        stays="host",
    ),
    Table("attendances", squads.Attendance, "night__league", "night player has_left first_round rests_in"),
    Table("rounds", squads.Round, "night__league", "id night number is_skipped"),
    Table("round_sheets", squads.Round.sheets.through, "round__night__league", "round teamsheet"),
    Table("answers", squads.Answer, "night__league", "night player guest is_in position has_waited is_own"),
    Table(
        "answer_changes",
        squads.AnswerChange,
        "night__league",
        "night player is_in has_guest via before is_undone created_at",
        stays="by",
        shapes={"before": Annotated[list[FormerAnswer], Meta(max_length=10)]},
    ),
    Table("newcomers", squads.Newcomer, "plan__league", "plan name player"),
)

STAYS = {
    "Belongs to a login": "rosters.Membership rosters.PlayerClaim squads.FigureConsent",
    "Is a secret": "rosters.ApiToken rosters.Invitation squads.Webhook squads.PublicTable squads.CalendarFeed",
    "Belongs to the old site's Discord app": (
        "squads.DiscordChannel squads.JoinRequest squads.NightMessage squads.PingWish squads.VoiceRooms"
    ),
    "Is news of the old site": "squads.Event squads.Post",
    "Is fetched from Riot again": "riot_sync.Profile riot_sync.Sync riot_sync.TournamentGame",
    "Is made again from the Riot IDs in league.json": "riot_sync.AccountLink",
}
