"""Whom the names in a results file mean."""

from collections.abc import Collection, Iterable, Sequence

from rosters.models import League, Player
from rosters.players.services.players import name_key
from squads.results.exporting import file_name

Someone = int | str  # A player's id, or the key of a name that the league does not know.


class Names:
    """A name is its holder's, or else that of whoever had it before a renaming or a merge."""

    def __init__(self, league: League) -> None:
        self.players = Player.with_erased.filter(league=league).in_bulk()
        self._former = {pk: set(map(name_key, player.former_names)) for pk, player in self.players.items()}
        self._ids = {key: pk for pk, keys in self._former.items() for key in keys}
        self._ids |= {name_key(file_name(player)): pk for pk, player in self.players.items()}

    def who(self, keys: Iterable[str]) -> list[Someone]:
        return [self._ids.get(key, key) for key in keys]

    def who_among(self, keys: Iterable[str], team: Collection[int]) -> list[Someone]:
        """`who`, for a team that is known to have played: its players' old names may be others' now, or erased."""
        meant = {key: self._ids.get(key, key) for key in keys}
        unnamed = [pk for pk in team if pk not in meant.values()]
        for key, someone in meant.items():
            if unnamed and someone not in team:
                renamed = [pk for pk in unnamed if key in self._former.get(pk, ())]
                erased = [pk for pk in unnamed if isinstance(someone, str) and self._is_erased(pk)]
                if found := renamed or erased:
                    meant[key] = found[0]
                    unnamed.remove(found[0])
        return list(meant.values())

    def _is_erased(self, pk: int) -> bool:
        return pk in self.players and self.players[pk].is_erased


def overlap(teams: Sequence[Iterable[Someone]], others: Sequence[Iterable[Someone]]) -> int:
    return sum(len({*team} & {*other}) for team, other in zip(teams, others, strict=True))
