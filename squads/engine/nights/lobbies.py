"""How many play, and who shares a lobby. Players go by id."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

FEWEST_FOR_LOBBIES = 20
MAX_LOBBIES = 10
DEALS_TRIED = 12  # Many more would find the same lobbies every game.


@dataclass(frozen=True)
class Shape:
    lobbies: int
    lobby_seats: int

    @property
    def seats(self) -> int:
        return self.lobbies * self.lobby_seats


def shape_of(present: int, lobby_seats: int, *, several: bool) -> Shape:
    """As many full lobbies as there are people for, or else one with everybody in it."""
    lobbies = present // lobby_seats if several and present >= FEWEST_FOR_LOBBIES else 1
    return Shape(min(max(1, lobbies), MAX_LOBBIES), min(present, lobby_seats))


def grouped(strengths: Mapping[int, float], lobbies: int) -> list[list[int]]:
    """The strongest in the first lobby, the next strongest in the second, and so on."""
    ranked = sorted(strengths, key=lambda player: (-strengths[player], player))
    size = len(ranked) // lobbies
    return [ranked[start : start + size] for start in range(0, len(ranked), size)]


def mixed(strengths: Mapping[int, float], roles: Mapping[int, str], lobbies: int, seed: int) -> list[list[int]]:
    """Players alike in main role and strength are dealt out by lot, one to each lobby. The most even deal is kept."""
    random = Random(seed)
    alike = sorted(strengths, key=lambda player: (roles.get(player, ""), strengths[player], player))

    def deal() -> list[list[int]]:
        hands = [random.sample(alike[start : start + lobbies], lobbies) for start in range(0, len(alike), lobbies)]
        return [list(lobby) for lobby in zip(*hands, strict=True)]

    def gap(dealt: list[list[int]]) -> float:
        totals = [sum(strengths[player] for player in lobby) for lobby in dealt]
        return max(totals) - min(totals)

    return min((deal() for _ in range(DEALS_TRIED)), key=gap)


def reunited(
    lobbies: Sequence[Sequence[int]], groups: Iterable[Collection[int]], strengths: Mapping[int, float]
) -> list[list[int]]:
    """Bring each group into one lobby where there is room, in exchange for the players nearest in strength."""
    lobby_of = {player: index for index, lobby in enumerate(lobbies) for player in lobby}
    playing = [here for group in groups if len(here := sorted(lobby_of.keys() & set(group))) > 1]
    free = sorted(set(lobby_of).difference(*playing))
    for first, *others in playing:
        for player in others:
            home = lobby_of[first]
            offers = [(abs(strengths[other] - strengths[player]), other) for other in free if lobby_of[other] == home]
            if offers and lobby_of[player] != home:
                lobby_of[min(offers)[1]], lobby_of[player] = lobby_of[player], home
    return [[player for player in lobby_of if lobby_of[player] == index] for index in range(len(lobbies))]
