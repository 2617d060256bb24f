"""A match as Riot's web API gives it, which it does for a game that was made with a tournament code."""

from msgspec import Struct

from rosters.files.riot_ids import RiotId
from squads.scoreboards.formats.game import (
    RIFT_MAP,
    RIFT_MODE,
    ROLE_OF_POSITION,
    Count,
    Duration,
    PlayedGame,
    PlayedSeat,
    Text,
    Timestamp,
    checked_game,
)
from squads.scoreboards.formats.stats import MatchStats


class Participant(MatchStats, rename="camel"):
    team_id: Count = 0
    puuid: Text = ""
    riot_id_game_name: Text = ""
    riot_id_tagline: Text = ""
    team_position: Text = ""
    champion_name: Text = ""

    def seat(self) -> PlayedSeat:
        riot_id = RiotId(self.riot_id_game_name, self.riot_id_tagline)
        figures = self.figures(ROLE_OF_POSITION.get(self.team_position, ""), self.champion_name)
        return PlayedSeat(self.team_id, self.win, riot_id, self.puuid, figures)


class Info(Struct, rename="camel"):
    participants: list[Participant] = []
    game_creation: Timestamp = 0
    game_start_timestamp: Timestamp = 0
    game_end_timestamp: Timestamp | None = None
    game_duration: Duration = 0
    game_mode: Text = RIFT_MODE
    map_id: Count = RIFT_MAP


class Match(Struct):
    info: Info

    def game(self) -> PlayedGame:
        info = self.info
        return checked_game(
            [each.seat() for each in info.participants],
            # Before it gave a game's end, Riot gave its duration in milliseconds.
            info.game_duration / 1000 if info.game_end_timestamp is None else info.game_duration,
            info.game_start_timestamp or info.game_creation,
            is_rift=(info.game_mode, info.map_id) == (RIFT_MODE, RIFT_MAP),
            is_remake=any(each.game_ended_in_early_surrender for each in info.participants),
        )
