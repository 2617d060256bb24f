"""The demo's invented players."""

from typing import NamedTuple

TAG = "DEMO"
CHAMPIONS = {
    "TOP": {
        86: "Garen",
        122: "Darius",
        516: "Ornn",
        114: "Fiora",
        54: "Malphite",
        98: "Shen",
        266: "Aatrox",
        24: "Jax",
    },
    "JUNGLE": {64: "LeeSin", 254: "Vi", 32: "Amumu", 234: "Viego", 120: "Hecarim", 19: "Warwick", 245: "Ekko"},
    "MIDDLE": {103: "Ahri", 61: "Orianna", 157: "Yasuo", 134: "Syndra", 238: "Zed", 45: "Veigar", 4: "TwistedFate"},
    "BOTTOM": {222: "Jinx", 51: "Caitlyn", 81: "Ezreal", 202: "Jhin", 22: "Ashe", 21: "MissFortune", 498: "Xayah"},
    "UTILITY": {412: "Thresh", 117: "Lulu", 89: "Leona", 267: "Nami", 111: "Nautilus", 16: "Soraka", 432: "Bard"},
}
TOP, JUNGLE, MID, BOT, SUPPORT = POSITIONS = tuple(CHAMPIONS)


class Character(NamedTuple):
    name: str
    rank: int | None
    games: int
    habits: dict[str, int]  # how often they pick each position, the favourite first
    signature: int = 0  # a champion that they pick whenever they can
    duo: str = ""  # who they often bring along
    streak: int = 0
    plays_flex: bool = False

    @property
    def puuid(self) -> str:
        return f"demo-{self.name}"


CAST = [
    Character("Moonquill", 2885, 70, {MID: 8, JUNGLE: 1, TOP: 1}, signature=61),
    Character("Thicket Bo", 2540, 55, {JUNGLE: 8, TOP: 2}, signature=64, duo="Paper Lantern"),
    Character("Kitewright", 2265, 55, {BOT: 9, MID: 1}, duo="Wardrobe", streak=6),
    Character("Wardrobe", 2030, 30, {SUPPORT: 1}, signature=412, plays_flex=True),
    Character("Paper Lantern", 1870, 35, {MID: 6, SUPPORT: 3, BOT: 1}),
    Character("Anvil Annie", 1715, 60, {TOP: 9, JUNGLE: 1}, signature=516, plays_flex=True),
    Character("Gap Filler", 1550, 70, {JUNGLE: 2, TOP: 2, MID: 2, BOT: 2, SUPPORT: 2}, plays_flex=True),
    Character("Late Gank", 1420, 50, {JUNGLE: 7, SUPPORT: 3}, streak=-5),
    Character("Crème Brûlée", 1335, 45, {BOT: 7, TOP: 3}, signature=202, duo="Pocket Soup"),
    Character("Pocket Soup", 1160, 25, {SUPPORT: 7, MID: 3}, signature=117, plays_flex=True),
    Character("달빛여우", 1010, 45, {MID: 7, BOT: 3}, signature=103, streak=4),
    Character("Tower Hugger", 845, 45, {TOP: 7, SUPPORT: 2, JUNGLE: 1}),
    Character("No Flash Nell", 560, 40, {BOT: 5, JUNGLE: 3, TOP: 2}),
    Character("Sir Feedalot", 270, 35, {TOP: 6, SUPPORT: 4}, signature=86),
    Character("New Sprout", None, 4, {SUPPORT: 1}),
]
BY_NAME = {character.name: character for character in CAST}
