"""What stands behind a citation: its meaning, and its games as they were when the line-up was made."""

from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from riot_sync.history import counted_games
from riot_sync.models import Participation
from rosters.models import League, Player
from squads.lineups.oracle.findings import Citation, Stat, citations_of
from squads.lineups.oracle.reading import show_citation
from squads.lineups.oracle.scouting import ROLE_WORDS
from squads.models import Result, Revision

MEANINGS = {
    Stat.KDA: "Kills and assists for each death, averaged over the games {where}.",
    Stat.KILL_PARTICIPATION: "The share of the team's kills taken part in, averaged over the games {where}.",
    Stat.DAMAGE: "Damage to champions a minute, averaged over the games {where}.",
    Stat.CS: "Minions and monsters killed a minute, averaged over the games {where}.",
    Stat.VISION: "Riot's vision score, averaged over the games {where}.",
    Stat.POOL: "The champions played in two or more games {where}.",
    Stat.GAMES: "The games on record in the queues that the league counts.",
    Stat.ROLE_GAMES: "The games {where}, out of all that the league counts.",
    Stat.ROLE_WINS: "The wins among the games {where}.",
    Stat.CHAMPION_GAMES: "The games on this champion, out of all those {where}.",
    Stat.CHAMPION_WINS: "The wins on this champion {where}.",
    Stat.RECENT_WINS: "The wins among the latest games, in any role.",
    Stat.STREAK: "The unbroken run that ends with the latest game, in any role.",
    Stat.GAMES_TOGETHER: "The games that the two played on one team, in any roles.",
    Stat.WINS_TOGETHER: "The wins among the games that the two played on one team, in any roles.",
    Stat.IN_HOUSE_WINS: "The wins among the league's own games.",
    Stat.IN_HOUSE_STREAK: "The unbroken run that ends with the latest of the league's own games.",
    Stat.IN_HOUSE_TOGETHER: "The wins among the league's own games with the two on one team.",
    Stat.IN_HOUSE_AGAINST: "The first player's wins among the league's own games with the two on opposite teams.",
    Stat.IN_HOUSE_LANE: "The first player's wins among the league's own games with the two face to face {where}.",
    Stat.RANK: "The rank that the teams were made with: {source}.",
    Stat.SCORE: "The Classic score {where}, from rank, win rate, combat, champion pool and form.",
    Stat.ODDS: "This team's chance to win, from the Calibrated strengths of all ten: rank leads, and stats, roles "
    "and in-house results adjust it.",
}
# Where "How it works" explains the numbers that no list of games adds up to.
EXPLAINED_AT = {Stat.RANK: "data", Stat.SCORE: "scores", Stat.ODDS: "odds"}
OF_THE_LATEST = (Stat.RECENT_WINS, Stat.STREAK)
OF_A_PAIR = (Stat.GAMES_TOGETHER, Stat.WINS_TOGETHER)
# A share lists the games that it counts, not all that they are a share of.
SHARES = (Stat.ROLE_GAMES, Stat.CHAMPION_GAMES)


class InHouseGame(NamedTuple):
    result: Result
    outcome: bool | None  # Whether the citation's first player had won, as the result stood then. None for a tie.
    has_changed: bool


class Evidence:
    def __init__(self, revision: Revision, citation: Citation, number: int) -> None:
        self.revision, self.citation = revision, citation
        self.shown = show_citation(revision, citation, number)
        self.players: list[Player] = [revision.seating[seat].player for seat in citation.seats]

    @property
    def meaning(self) -> str:
        role = self.citation.role
        return MEANINGS[self.citation.stat].format(
            where=role and ROLE_WORDS[role].where, source=self.citation.note or "Solo/Duo"
        )

    @property
    def explained_at(self) -> str:
        anchor = EXPLAINED_AT.get(self.citation.stat)
        return f"{reverse('how-it-works')}#{anchor}" if anchor else ""

    @property
    def matches(self) -> QuerySet[Participation]:
        """As the first player played them, newest first."""
        citation = self.citation
        games = self._games_of(self.players[0])
        if citation.role:
            games = games.filter(role=citation.role)
        if citation.champion is not None:
            games = games.filter(champion_id=citation.champion)
        if citation.stat in OF_A_PAIR:
            beside = self._games_of(self.players[1]).filter(match=OuterRef("match"), team=OuterRef("team"))
            games = games.filter(Exists(beside))
        return games[: citation.sample] if citation.stat in OF_THE_LATEST else games

    @cached_property
    def in_house_games(self) -> list[InHouseGame]:
        """Newest first."""
        found = self.revision.sheet.league.results.filter(pk__in=self.citation.results).with_players()
        return [self._as_it_stood(result) for result in found.reverse()]

    @property
    def has_moved(self) -> bool:
        return self.citation.snapshot is not None and self.citation.snapshot.mark is None

    @cached_property
    def is_intact(self) -> bool:
        """Whether the games listed are still exactly those that the number came from."""
        citation = self.citation
        if citation.snapshot is None:
            return sum(not game.has_changed for game in self.in_house_games) == len(citation.results)
        listed = citation.value if citation.stat in SHARES else citation.sample
        return self.matches.count() == listed and self._games_of(self.players[0]).count() == citation.snapshot.games

    def _games_of(self, player: Player) -> QuerySet[Participation]:
        if not (snapshot := self.citation.snapshot):
            return Participation.objects.none()
        games = counted_games(player, snapshot.queues, up_to=snapshot.mark)
        return games.filter(played_at__lt=self.revision.created_at) if self.has_moved else games

    def _as_it_stood(self, result: Result) -> InHouseGame:
        outcome = None if result.pk in self.citation.tied else result.pk in self.citation.won
        sides = {player.pk: place for place, side in enumerate(result.sides) for player in side.players}
        own, *others = (sides.get(player.pk) for player in self.players)
        are_partners = self.citation.stat not in (Stat.IN_HOUSE_AGAINST, Stat.IN_HOUSE_LANE)
        is_seated_alike = None not in (own, *others) and all((side == own) == are_partners for side in others)
        outcome_now = None if result.winner is None else result.winner == own
        is_alike = is_seated_alike and outcome_now == outcome and not result.is_voided
        return InHouseGame(result, outcome, has_changed=not is_alike)


def load_evidence(league: League, sheet_id: int, revision_number: int, number: int) -> Evidence:
    sheet = get_object_or_404(league.sheets, pk=sheet_id)
    revision = get_object_or_404(sheet.revisions, number=revision_number)
    citations = citations_of(revision)
    if not 1 <= number <= len(citations):
        raise Http404("This report has no such citation.")
    return Evidence(revision, citations[number - 1], number)
