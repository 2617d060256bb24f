"""Invented games, written in each of the formats that Riot has."""

import json
import struct
from dataclasses import dataclass, field
from io import BytesIO
from random import Random
from uuid import NAMESPACE_OID, uuid5

from django.core.files.base import ContentFile

POSITIONS = ["TOP", "JUNGLE", "MIDDLE", "BOTTOM", "UTILITY"]
TEN = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]
CHAT_SECRET = "planted-chat-password"
RECORDING = Random(0).randbytes(2000)


@dataclass
class Game:
    """`names` are blue's five, then red's, from top to support. `accounts` says whose account a name is now on."""

    names: list[str] = field(default_factory=lambda: list(TEN))
    winner: int = 0
    seed: int = 1
    started: int = 1_700_000_000_000
    seconds: int = 1805
    accounts: dict[str, str] = field(default_factory=dict)

    def seats(self):
        dice = Random(self.seed)
        for number, name in enumerate(self.names):
            position = POSITIONS[number % 5]
            yield {
                "name": name,
                "puuid": str(uuid5(NAMESPACE_OID, self.accounts.get(name, name))),
                "team": 100 if number < 5 else 200,
                "won": number // 5 == self.winner,
                "position": position,
                "minions": 20 if position == "UTILITY" else 150 + number,
                "monsters": 120 if position == "JUNGLE" else 4,
                **{figure: dice.randrange(20) for figure in ("kills", "deaths", "assists", "vision")},
                **{figure: dice.randrange(5000, 30_000) for figure in ("gold", "damage")},
            }

    def metadata(self, **changes):
        rows = [
            {
                **{key: str(value) for key, value in game_stats(seat).items()},
                "RIOT_ID_GAME_NAME": seat["name"],
                "RIOT_ID_TAG_LINE": "EUW",
                "PUUID": seat["puuid"],
                "TEAM": str(seat["team"]),
                "WIN": "Win" if seat["won"] else "Fail",
                "TEAM_POSITION": seat["position"],
                "SKIN": "MonkeyKing",
                **changes,
            }
            for seat in self.seats()
        ]
        return json.dumps({"gameLength": self.seconds * 1000 + 12, "statsJson": json.dumps(rows)}).encode()

    def replay(self, recording=RECORDING, **changes):
        return new_frame(self.metadata(**changes), recording)

    def old_replay(self, recording=RECORDING, **changes):
        metadata = self.metadata(**changes)
        return (
            b"RIOT\0\0" + bytes(256) + struct.pack("<H6I", 288, 0, 288, len(metadata), 0, 0, 0) + metadata + recording
        )

    def history(self, **changes):
        seats = list(enumerate(self.seats(), 1))
        identities = [
            {"participantId": number, "player": {"puuid": seat["puuid"], "gameName": seat["name"], "tagLine": "EUW"}}
            for number, seat in seats
        ]
        participants = [
            {
                "participantId": number,
                "teamId": seat["team"],
                "championId": 62,
                "spell2Id": 11 if seat["position"] == "JUNGLE" else 4,
                "timeline": {"lane": {"UTILITY": "BOTTOM", "JUNGLE": "TOP"}.get(seat["position"], seat["position"])},
                "stats": match_stats(seat),
            }
            for number, seat in seats
        ]
        top = {"gameCreation": self.started, "gameDuration": self.seconds, "gameMode": "CLASSIC", "mapId": 11}
        return encoded({**top, "participantIdentities": identities[::-1], "participants": participants, **changes})

    def end_of_game(self, **changes):
        teams = [
            {
                "teamId": team,
                "isWinningTeam": side == self.winner,
                "players": [
                    {
                        "puuid": seat["puuid"],
                        "riotIdGameName": seat["name"],
                        "riotIdTagLine": "EUW",
                        "championId": 62,
                        "detectedTeamPosition": seat["position"],
                        "stats": game_stats(seat),
                    }
                    for seat in self.seats()
                    if seat["team"] == team
                ],
            }
            for side, team in enumerate((100, 200))
        ]
        top = {"gameLength": self.seconds, "endOfGameTimestamp": self.started + 1000 * self.seconds, "teams": teams}
        chat = {"multiUserChatPassword": CHAT_SECRET, "mucJwtDto": {"jwt": CHAT_SECRET}}
        return json.dumps({**top, **chat, "gameMode": "CLASSIC", **changes}, indent=2).encode()

    def match(self, **changes):
        participants = [
            {
                **match_stats(seat),
                "puuid": f"web-{seat['puuid']}",
                "riotIdGameName": seat["name"],
                "riotIdTagline": "EUW",
                "teamId": seat["team"],
                "teamPosition": seat["position"],
                "championName": "MonkeyKing",
            }
            for seat in self.seats()
        ]
        times = {"gameStartTimestamp": self.started, "gameEndTimestamp": 1, "gameDuration": self.seconds}
        return encoded({"info": {**times, "queueId": 3130, "participants": participants, **changes}})


def game_stats(seat):
    return {
        "CHAMPIONS_KILLED": seat["kills"],
        "NUM_DEATHS": seat["deaths"],
        "ASSISTS": seat["assists"],
        "MINIONS_KILLED": seat["minions"],
        "NEUTRAL_MINIONS_KILLED": seat["monsters"],
        "GOLD_EARNED": seat["gold"],
        "TOTAL_DAMAGE_DEALT_TO_CHAMPIONS": seat["damage"],
        "VISION_SCORE": seat["vision"],
    }


def match_stats(seat):
    return {
        **{figure: seat[figure] for figure in ("kills", "deaths", "assists")},
        "win": seat["won"],
        "totalMinionsKilled": seat["minions"],
        "neutralMinionsKilled": seat["monsters"],
        "goldEarned": seat["gold"],
        "totalDamageDealtToChampions": seat["damage"],
        "visionScore": seat["vision"],
    }


def new_frame(metadata, recording=RECORDING, version=b"16.8.766.8562"):
    header = b"RIOT\x02\0" + bytes(8) + bytes([len(version)]) + version
    return header + recording + metadata + struct.pack("<I", len(metadata))


def encoded(game):
    return json.dumps(game).encode()


def named(*contents):
    return [(f"file{number}", BytesIO(content)) for number, content in enumerate(contents, 1)]


def uploads(*contents):
    return [ContentFile(content, f"file{number}") for number, content in enumerate(contents, 1)]
