"""Makes up match-v5 replies."""

from datetime import datetime
from random import Random
from typing import Any

import msgspec

from riot_sync.demo.cast import BOT, CHAMPIONS, JUNGLE, MID, POSITIONS, SUPPORT, TOP, Character
from rosters.common.ranks import MASTER_POINTS, MIDDLE_POINTS
from rosters.models.leagues import Queue

BLUE, RED = 100, 200
SIGNATURE_SHARE = 0.55
TYPICAL_MINUTES = 30
# Kills, deaths, assists, damage, minions and vision score in a game of typical length.
TYPICAL = {
    TOP: (5.5, 5.5, 5, 21_000, 190, 20),
    JUNGLE: (6.5, 5.5, 9, 18_000, 170, 26),
    MID: (7, 5.5, 7, 23_000, 195, 21),
    BOT: (7.5, 6, 7, 23_500, 205, 18),
    SUPPORT: (2, 6, 14, 10_000, 35, 62),
}


def invent_reply(dice: Random, friends: list[Character], won: bool, played_at: datetime) -> bytes:
    """A game in which the friends share a team with strangers."""
    seated: dict[str, Character] = {}
    for friend in friends:
        free = {position: weight for position, weight in friend.habits.items() if position not in seated}
        seated[dice.choices(list(free), list(free.values()))[0]] = friend
    seconds = round(dice.triangular(18, 44, 28) * 60)
    start = round(played_at.timestamp() * 1000)
    ours = [invent_participant(dice, position, seated.get(position), BLUE, won, seconds) for position in POSITIONS]
    theirs = [invent_participant(dice, position, None, RED, not won, seconds) for position in POSITIONS]
    team_kills = sum(participant["kills"] for participant in ours)
    for participant in ours:
        participant["assists"] = min(participant["assists"], team_kills - participant["kills"])
    is_ranked = friends[0].rank is not None and dice.random() < 0.8
    info = {
        "gameStartTimestamp": start,
        "gameEndTimestamp": start + 1000 * seconds,
        "gameDuration": seconds,
        "queueId": Queue.SOLO if is_ranked else Queue.DRAFT,
        "participants": ours + theirs,
    }
    return msgspec.json.encode({"info": info})


def invent_participant(
    dice: Random, position: str, friend: Character | None, team: int, won: bool, seconds: int
) -> dict[str, Any]:
    rank = friend.rank if friend and friend.rank is not None else MIDDLE_POINTS
    skill = 0.8 + 0.4 * rank / MASTER_POINTS
    edge = skill**0.5 * (1.15 if won else 0.82)
    kills, deaths, assists, damage, minions, vision = TYPICAL[position]
    champion_id = pick_champion(dice, position, friend)

    def around(typical: float, spread: float) -> int:
        return max(0, round(typical * dice.gauss(1, spread) * seconds / 60 / TYPICAL_MINUTES))

    return {
        "puuid": friend.puuid if friend else "stranger",
        "teamId": team,
        "teamPosition": position,
        "win": won,
        "championId": champion_id,
        "championName": CHAMPIONS[position][champion_id],
        "kills": around(kills * edge, 0.45),
        "deaths": around(deaths / edge, 0.35),
        "assists": around(assists * edge, 0.35),
        "totalDamageDealtToChampions": around(damage * edge, 0.2),
        "totalMinionsKilled": around(minions * skill, 0.1),
        "visionScore": around(vision * skill, 0.2),
    }


def pick_champion(dice: Random, position: str, friend: Character | None) -> int:
    pool = list(CHAMPIONS[position])
    if friend is None:
        return dice.choice(pool)
    if friend.signature in pool and dice.random() < SIGNATURE_SHARE:
        return friend.signature
    tastes = [1 / (1 + (place + len(friend.name)) % len(pool)) ** 1.5 for place in range(len(pool))]
    return dice.choices(pool, tastes)[0]
