"""Whose a seat is: by an account that has been seen before, whatever it is called now, or else by its Riot ID."""

from collections.abc import Sequence
from functools import cached_property

from rosters.models import League
from rosters.tokens import digest
from squads.models import KnownAccount, ScoreLine
from squads.scoreboards.formats.game import PlayedGame


def score_lines(game: PlayedGame) -> list[ScoreLine]:
    """Unsaved, and nobody's yet. A seat with neither PUUID nor Riot ID gets a key that no other game has."""
    lines = []
    for number, seat in enumerate(game.seats):
        has_tag = bool(seat.riot_id.tag)
        lines.append(
            ScoreLine(
                side=seat.side,
                riot_id=str(seat.riot_id) if has_tag else seat.riot_id.name,
                account_key=digest(seat.puuid or (seat.riot_id.key if has_tag else f"{game.digest} {number}")),
                **seat.figures._asdict(),
            )
        )
    return lines


class Accounts:
    """Make it under the league's lock, and `save` it before the lock ends."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._owners: dict[str, int | None] = dict(league.known_accounts.values_list("key", "player"))
        self._learned: dict[str, int | None] = {}
        links = list(league.account_links.values_list("account__lookup_key", "account__puuid", "player"))
        self._by_riot_id = {riot_id: pk for riot_id, _, pk in links}
        self._by_web_puuid = {digest(puuid): pk for _, puuid, pk in links if puuid}

    @cached_property
    def recognisable(self) -> set[int | None]:
        """The players who would be known in a seat."""
        return {*self._owners.values(), *self._by_riot_id.values()}

    def recognise(self, lines: Sequence[ScoreLine]) -> bool:
        """Fill in what is known of one game's unknown seats. Says whether that is anything."""
        unknown = [line for line in lines if line.is_unknown]
        taken = {line.player_id for line in lines}
        # The surer sign goes first for every seat, since a name that one player gave up can pass to another.
        for owner_of in (self._by_puuid, self._by_name):
            for line in unknown:
                if line.is_unknown and (pk := owner_of(line)) and pk not in taken:
                    line.player_id = pk
                    taken.add(pk)
                    self._learn(line.account_key, pk)
        for line in unknown:
            if line.is_unknown and any(self._owners.get(key, 0) is None for key in line.account_keys):
                line.riot_id = line.account_key = ""
        return not all(line.is_unknown for line in unknown)

    def remember(self, line: ScoreLine, player_id: int | None) -> None:
        for key in line.account_keys:
            self._learn(key, player_id)

    def save(self) -> None:
        KnownAccount.objects.bulk_create(
            (KnownAccount(league=self._league, key=key, player_id=pk) for key, pk in self._learned.items()),
            update_conflicts=True,
            unique_fields=["league", "key"],
            update_fields=["player"],
        )

    def _by_puuid(self, line: ScoreLine) -> int | None:
        return self._owners.get(line.account_key) or self._by_web_puuid.get(line.account_key)

    def _by_name(self, line: ScoreLine) -> int | None:
        return self._by_riot_id.get(line.riot_id.casefold()) or self._owners.get(line.account_keys[-1])

    def _learn(self, key: str, player_id: int | None) -> None:
        if self._owners.get(key, 0) != player_id:
            self._owners[key] = self._learned[key] = player_id
