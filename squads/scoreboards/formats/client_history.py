"""A game from the League client's match history. Its lanes are often wrong, so roles are worked out."""

from collections.abc import Sequence

from msgspec import Struct

from rosters.files.riot_ids import RiotId
from squads.scoreboards.formats.game import (
    BLUE,
    RED,
    RIFT_MAP,
    RIFT_MODE,
    TEAM_SIZE,
    Count,
    Duration,
    PlayedGame,
    PlayedSeat,
    Text,
    Timestamp,
    checked_game,
)
from squads.scoreboards.formats.stats import MatchStats

SMITE = 11
ROLE_OF_LANE = {"TOP": "TOP", "MIDDLE": "MID", "BOTTOM": "BOT"}


class Account(Struct, rename="camel", frozen=True):
    puuid: Text = ""
    game_name: Text = ""
    tag_line: Text = ""


class Identity(Struct, rename="camel"):
    participant_id: Count
    player: Account = Account()


class Timeline(Struct, frozen=True):
    lane: Text = ""


class Participant(Struct, rename="camel"):
    participant_id: Count
    team_id: Count
    stats: MatchStats
    champion_id: Count = 0
    spell1_id: int = 0
    spell2_id: int = 0
    timeline: Timeline = Timeline()

    def seat(self, account: Account, role: str) -> PlayedSeat:
        figures = self.stats.figures(role, str(self.champion_id or ""))
        riot_id = RiotId(account.game_name, account.tag_line)
        return PlayedSeat(self.team_id, self.stats.win, riot_id, account.puuid, figures)


class HistoryGame(Struct, rename="camel"):
    participant_identities: list[Identity]
    participants: list[Participant]
    game_duration: Duration
    game_creation: Timestamp = 0
    game_mode: Text = RIFT_MODE
    map_id: Count = RIFT_MAP

    def game(self) -> PlayedGame:
        accounts = {each.participant_id: each.player for each in self.participant_identities}
        blue, red = (_roles([each for each in self.participants if each.team_id == team]) for team in (BLUE, RED))
        roles = blue | red
        return checked_game(
            [
                each.seat(accounts.get(each.participant_id, Account()), roles.get(each.participant_id, ""))
                for each in self.participants
            ],
            self.game_duration,
            self.game_creation,
            is_rift=(self.game_mode, self.map_id) == (RIFT_MODE, RIFT_MAP),
            is_remake=any(each.stats.game_ended_in_early_surrender for each in self.participants),
            are_roles_guessed=True,
        )


def _roles(team: Sequence[Participant]) -> dict[int, str]:
    """Smite finds the jungler, and the fewest minions the support. Two who claim one lane are left without a role."""
    if len(team) != TEAM_SIZE:
        return {}
    jungler = max(team, key=lambda each: (SMITE in (each.spell1_id, each.spell2_id), each.stats.neutral_minions_killed))
    others = (each for each in team if each is not jungler)
    support, *laners = sorted(others, key=lambda each: each.stats.total_minions_killed)
    claims = {each.participant_id: ROLE_OF_LANE.get(each.timeline.lane) for each in laners}
    roles = {number: role for number, role in claims.items() if role and list(claims.values()).count(role) == 1}
    if len(unplaced := claims.keys() - roles.keys()) == 1:
        roles[unplaced.pop()] = min(set(ROLE_OF_LANE.values()) - set(roles.values()))
    return roles | {jungler.participant_id: "JUNGLE", support.participant_id: "SUPPORT"}
