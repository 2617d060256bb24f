"""A seat's figures under the two sets of names that Riot has for them."""

from msgspec import Struct

from rosters.files.figures import Figures
from squads.scoreboards.formats.game import Count


class GameStats(Struct, rename="upper"):
    """As the game writes them, in a replay and on the score screen."""

    champions_killed: Count = 0
    num_deaths: Count = 0
    assists: Count = 0
    minions_killed: Count = 0
    neutral_minions_killed: Count = 0
    gold_earned: Count = 0
    total_damage_dealt_to_champions: Count = 0
    vision_score: Count | None = None
    game_ended_in_early_surrender: bool = False

    def figures(self, role: str, champion: str) -> Figures:
        return Figures(
            role,
            champion,
            kills=self.champions_killed,
            deaths=self.num_deaths,
            assists=self.assists,
            cs=self.minions_killed + self.neutral_minions_killed,
            gold=self.gold_earned,
            damage=self.total_damage_dealt_to_champions,
            vision=self.vision_score,
        )


class MatchStats(Struct, rename="camel"):
    """As a match history gives them. It leaves zeros out."""

    win: bool = False
    kills: Count = 0
    deaths: Count = 0
    assists: Count = 0
    total_minions_killed: Count = 0
    neutral_minions_killed: Count = 0
    gold_earned: Count = 0
    total_damage_dealt_to_champions: Count = 0
    vision_score: Count = 0
    game_ended_in_early_surrender: bool = False

    def figures(self, role: str, champion: str) -> Figures:
        return Figures(
            role,
            champion,
            kills=self.kills,
            deaths=self.deaths,
            assists=self.assists,
            cs=self.total_minions_killed + self.neutral_minions_killed,
            gold=self.gold_earned,
            damage=self.total_damage_dealt_to_champions,
            vision=self.vision_score,
        )
