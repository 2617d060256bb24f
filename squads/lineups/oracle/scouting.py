"""What the Oracle knows of the ten players, gathered by seat."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from riot_sync.models import Profile
from riot_sync.stats import ChampionStats, RoleStats, Stats
from squads.engine.lineups import calibrated
from squads.engine.lineups.facts import LADDER_POINTS_PER_TIER, PlayerFacts
from squads.engine.lineups.lobby import TEAM_SIZE
from squads.engine.lineups.model import Placement
from squads.honours.lanes import Lanes, league_lanes
from squads.lineups.oracle.findings import Snapshot
from squads.lineups.planning import Proposal
from squads.lineups.stored import TEAM_NAMES
from squads.results.records import Record, Records, league_records

IN_HOUSE_GAMES_FOR_A_RANK = 10


class RoleWords(NamedTuple):
    noun: str
    where: str
    game: str


ROLE_WORDS = {
    "TOP": RoleWords("top", "in the top lane", "top-lane game"),
    "JUNGLE": RoleWords("jungle", "in the jungle", "jungle game"),
    "MID": RoleWords("mid", "in mid", "mid-lane game"),
    "BOT": RoleWords("bot", "at bot", "bot-lane game"),
    "SUPPORT": RoleWords("support", "at support", "support game"),
}


@dataclass(frozen=True, eq=False)
class SeatedPlayer:
    """One seat's player."""

    number: int
    facts: PlayerFacts
    is_rank_a_guess: bool  # Whether an entered rank is only a member's guess.
    profile: Profile
    records: Records
    lanes: Lanes
    seat: Placement  # As the line-up's model scored it.
    calibrated_seat: Placement  # As the odds see it.

    @property
    def id(self) -> int:
        return self.profile.player_id

    @property
    def role(self) -> str:
        return self.seat.role

    @property
    def words(self) -> RoleWords:
        return ROLE_WORDS[self.role]

    @property
    def team(self) -> str:
        return TEAM_NAMES[self.number // TEAM_SIZE]

    @property
    def rivals(self) -> str:
        return TEAM_NAMES[1 - self.number // TEAM_SIZE]

    @property
    def strength(self) -> float:
        """In tiers."""
        return self.calibrated_seat.score / calibrated.POINTS_PER_TIER

    @property
    def shown_score(self) -> int:
        return round(self.seat.score)

    @property
    def rank(self) -> float:
        """In tiers."""
        return self.facts.rank / LADDER_POINTS_PER_TIER

    @property
    def is_ranked(self) -> bool:
        return self.facts.rank_source not in ("league", "middle")

    @property
    def has_known_rank(self) -> bool:
        return self.is_ranked and not self.is_rank_a_guess

    @property
    def is_a_regular(self) -> bool:
        """Whether the league's own games have shown about as much as a rank would."""
        return self.in_house.games >= IN_HOUSE_GAMES_FOR_A_RANK

    @property
    def is_measured(self) -> bool:
        """Whether anything sets their strength apart from the average."""
        return self.is_ranked or self.is_a_regular

    @property
    def usual_role(self) -> str | None:
        """The main role of a player who is seated away from it."""
        return None if self.calibrated_seat.kind in ("main", "guess") else self.facts.main_role

    @property
    def stats(self) -> Stats:
        return self.profile.stats

    @property
    def in_role(self) -> RoleStats | None:
        return self.stats.roles.get(self.role)

    @property
    def role_games(self) -> int:
        return self.in_role.games if self.in_role else 0

    @property
    def in_house(self) -> Record:
        return self.records.of(self.id)

    @cached_property
    def champions(self) -> list[ChampionStats]:
        """Those played in this seat's role, most games first."""
        return [champion for champion in self.profile.details.champions if champion.role == self.role]

    @cached_property
    def snapshot(self) -> Snapshot | None:
        profile = self.profile
        return Snapshot(profile.archive_mark, tuple(profile.queues), self.stats.games) if self.stats.games else None

    def queued_with(self, partner: "SeatedPlayer") -> tuple[int, int]:
        """Wins and games on one team, in any roles."""
        wins, games = self._partners
        return wins[partner.id], games[partner.id]

    @cached_property
    def _partners(self) -> tuple[Counter[int], Counter[int]]:
        wins, games = Counter[int](), Counter[int]()
        for partnership in self.profile.details.partnerships:
            wins[partnership.partner_id] += partnership.wins
            games[partnership.partner_id] += partnership.games
        return wins, games


def scout(proposal: Proposal, profiles: Mapping[int, Profile]) -> list[SeatedPlayer]:
    planner = proposal.planner
    records, lanes = league_records(planner.league), league_lanes(planner.league)
    candidates = planner.candidates[calibrated.MODEL.name]

    def scouted(number: int, seat: Placement) -> SeatedPlayer:
        player, facts = planner.players[seat.key], planner.facts[seat.key]
        profile = profiles.get(player.pk) or Profile(player_id=player.pk)
        is_a_guess = facts.rank_source == "entered" and player.is_rank_a_guess
        calibrated_seat = candidates[seat.key].seat(seat.role)
        return SeatedPlayer(number, facts, is_a_guess, profile, records, lanes, seat, calibrated_seat)

    blue, red = proposal.lineup.teams
    return [scouted(number, seat) for number, seat in enumerate(blue + red)]


def lanes_of(ten: list[SeatedPlayer]) -> list[tuple[SeatedPlayer, SeatedPlayer]]:
    return list(zip(ten[:TEAM_SIZE], ten[TEAM_SIZE:], strict=True))
