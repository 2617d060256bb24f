"""The report as a revision keeps it: finished sentences with blanks for the names, and the numbers they cite.

In a finding's text, {3} is the player in seat 3, {3+4} two players, {3:'s} a possessive, {3:has} a player with a
verb, and {#0} the finding's first citation. Stored reports must open in every later release: add fields last,
with defaults, and migrate any other change.
"""

from enum import StrEnum

import msgspec
from msgspec import Struct

from squads.models import Revision

CITATION_MARK, SEAT_JOINER, POSSESSIVE = "#", "+", "'s"


class Heading(StrEnum):
    PAIRINGS = "pairings"
    LANES = "lanes"
    FACTORS = "factors"
    VERDICT = "verdict"


class Stat(StrEnum):
    KDA = "kda"
    KILL_PARTICIPATION = "kill_participation"
    DAMAGE = "damage_per_minute"
    CS = "cs_per_minute"
    VISION = "vision_score"
    POOL = "champion_pool"
    GAMES = "games"
    ROLE_GAMES = "role_games"
    ROLE_WINS = "role_wins"
    CHAMPION_GAMES = "champion_games"
    CHAMPION_WINS = "champion_wins"
    RECENT_WINS = "recent_wins"
    STREAK = "streak"
    GAMES_TOGETHER = "games_together"
    WINS_TOGETHER = "wins_together"
    IN_HOUSE_WINS = "in_house_wins"
    IN_HOUSE_STREAK = "in_house_streak"
    IN_HOUSE_TOGETHER = "in_house_wins_together"
    IN_HOUSE_AGAINST = "in_house_wins_against"
    IN_HOUSE_LANE = "in_house_wins_in_lane"
    RANK = "rank"
    SCORE = "classic_score"
    ODDS = "odds"


class Snapshot(Struct, frozen=True, array_like=True):
    """What picks a player's matches out of the archive again, however many have been added since."""

    mark: int | None  # None once the league has moved to another site, whose archive is numbered otherwise.
    queues: tuple[int, ...]
    games: int


class Citation(Struct, frozen=True, array_like=True, omit_defaults=True):
    stat: Stat
    text: str
    value: float
    sample: int  # The games that the number rests on.
    seats: tuple[int, ...]
    note: str = ""  # The sample or the source, where the text does not state it.
    role: str | None = None
    champion: int | None = None
    snapshot: Snapshot | None = None  # Of the first seat's matches.
    # The ids of the in-house games behind it, by how they had gone for the first seat.
    won: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()
    tied: tuple[int, ...] = ()

    @property
    def results(self) -> tuple[int, ...]:
        return self.won + self.lost + self.tied


class Finding(Struct, omit_defaults=True):
    """One paragraph."""

    heading: Heading
    text: str
    label: str = ""
    seats: tuple[int, ...] = ()  # Who a head-to-head or an X-factor is about.
    citations: list[Citation] = []


def findings_of(revision: Revision) -> list[Finding]:
    return msgspec.convert(revision.report, list[Finding])


def citations_of(revision: Revision) -> list[Citation]:
    """A citation's number is its place in this list, counting from one."""
    return [citation for finding in findings_of(revision) for citation in finding.citations]
