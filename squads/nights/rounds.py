"""A night's rounds as plain data, read from the database."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Max, QuerySet

from squads.models import Night, Result, Revision, Round, Seat

ROUNDS_REMEMBERED = 40


@dataclass
class Lobby:
    """A sheet's latest revision, by player id."""

    sheet_id: int
    revision_id: int
    result_ids: list[int]  # Of any of its revisions, in the order recorded.
    teams: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    roles: dict[int, str] = field(default_factory=dict)  # Of all who play; blank in a draw.
    bench: set[int] = field(default_factory=set)

    @property
    def has_result(self) -> bool:
        return bool(self.result_ids)


@dataclass
class RoundSoFar:
    number: int
    is_skipped: bool
    lobbies: list[Lobby] = field(default_factory=list)

    @property
    def has_result(self) -> bool:
        return any(lobby.has_result for lobby in self.lobbies)

    @property
    def counts(self) -> bool:
        """A skipped round is nobody's turn at anything, unless one of its lobbies did play."""
        return not self.is_skipped or self.has_result

    @property
    def is_over(self) -> bool:
        return self.is_skipped or all(lobby.has_result for lobby in self.lobbies)

    @property
    def sheet_ids(self) -> list[int]:
        return [lobby.sheet_id for lobby in self.lobbies]

    @property
    def playing(self) -> frozenset[int]:
        return frozenset(player for lobby in self.lobbies for player in lobby.roles)

    @property
    def resting(self) -> frozenset[int]:
        return frozenset(player for lobby in self.lobbies for player in lobby.bench) - self.playing


def read_rounds(rounds: QuerySet[Round]) -> dict[int, list[RoundSoFar]]:
    """In order, by the id of their night."""
    links = list(rounds.order_by("night", "number", "sheets").values_list("night", "number", "is_skipped", "sheets"))
    lobbies = _lobbies([sheet for *_, sheet in links])
    nights: defaultdict[int, dict[int, RoundSoFar]] = defaultdict(dict)
    for night, number, is_skipped, sheet in links:
        if sheet in lobbies:  # Or else its league has just been deleted.
            nights[night].setdefault(number, RoundSoFar(number, is_skipped)).lobbies.append(lobbies[sheet])
    return {night: list(found.values()) for night, found in nights.items()}


def earlier_nights(night: Night) -> list[list[RoundSoFar]]:
    """What was played on the league's recent nights. Teams made as a night ends are often left unplayed, so after
    a night's first game only those with a result count."""
    earlier = Round.objects.filter(night__league=night.league_id, night__started_at__lt=night.started_at)
    recent = earlier.exclude(night__state=Night.State.CANCELLED).order_by("-pk").values("pk")[:ROUNDS_REMEMBERED]
    nights = [
        [each for each in rounds if each.has_result or (each.number == 1 and each.counts)]
        for rounds in read_rounds(Round.objects.filter(pk__in=recent)).values()
    ]
    return list(filter(None, nights))


def _lobbies(sheet_ids: list[int]) -> dict[int, Lobby]:
    results = defaultdict(list)
    standing = Result.objects.standing().filter(revision__sheet__in=sheet_ids).order_by("pk")
    for sheet, result in standing.values_list("revision__sheet", "pk"):
        results[sheet].append(result)
    latest = Revision.objects.filter(sheet__in=sheet_ids).values("sheet").annotate(last=Max("pk")).values("last")
    seats = Seat.objects.filter(revision__in=latest)
    lobbies: dict[int, Lobby] = {}
    for sheet, revision, player, team, role in seats.values_list(
        "revision__sheet", "revision", "player", "team", "role"
    ):
        if sheet not in lobbies:
            lobbies[sheet] = Lobby(sheet, revision, results[sheet])
        if team is None:
            lobbies[sheet].bench.add(player)
        else:
            lobbies[sheet].teams[team].append(player)
            lobbies[sheet].roles[player] = role
    return lobbies
