"""The League client's end-of-game block. It also holds chat credentials, which are never decoded."""

from msgspec import Struct

from rosters.files.riot_ids import RiotId
from squads.scoreboards.formats.game import (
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
from squads.scoreboards.formats.stats import GameStats


class Participant(Struct, rename="camel"):
    stats: GameStats
    puuid: Text = ""
    riot_id_game_name: Text = ""
    riot_id_tag_line: Text = ""
    champion_id: Count = 0
    champion_name: Text = ""
    detected_team_position: Text = ""

    def seat(self, team: "Team") -> PlayedSeat:
        role = ROLE_OF_POSITION.get(self.detected_team_position, "")
        figures = self.stats.figures(role, str(self.champion_id or self.champion_name))
        riot_id = RiotId(self.riot_id_game_name, self.riot_id_tag_line)
        return PlayedSeat(team.team_id, team.is_winning_team, riot_id, self.puuid, figures)


class Team(Struct, rename="camel"):
    team_id: Count
    players: list[Participant]
    is_winning_team: bool = False


class EndOfGame(Struct, rename="camel"):
    teams: list[Team]
    game_length: Duration
    end_of_game_timestamp: Timestamp = 0
    game_mode: Text = RIFT_MODE
    game_ended_in_early_surrender: bool = False

    def game(self) -> PlayedGame:
        return checked_game(
            [each.seat(team) for team in self.teams for each in team.players],
            self.game_length,
            self.end_of_game_timestamp - 1000 * self.game_length,
            is_rift=self.game_mode == RIFT_MODE,
            is_remake=self.game_ended_in_early_surrender,
        )
