"""A league's invented past, by bulk insert: nights, their teams and the results."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from django.db.models import Model
from django.utils import timezone

from rosters.models import Membership, Player
from squads.draws.options import Options
from squads.draws.services.saved import make_draw
from squads.engine.lineups.lobby import PLAYERS, TEAM_SIZE
from squads.lineups.planning import Wishes
from squads.lineups.services import make_lineup
from squads.models import Appearance, Attendance, Night, Result, ResultChange, Revision, Round, Seat, TeamSheet
from squads.results.services.seasons import start_season

GAMES_A_NIGHT = 5
PRESENT = 13
BY_HAND_SHARE = 0.1
GAMES_A_PATTERN = 100
BETWEEN_NIGHTS = timedelta(days=1)
COPIED = ("reason", "team_names", "odds", "inputs", "outcome", "report")


def make_teams(member: Membership, players: Sequence[Player]) -> Revision:
    if member.league.is_lol:
        return make_lineup(member, players, Wishes())[0]
    return make_draw(member, players, Options(teams=2, seed=len(players))).revision


class Past:
    """Stored teams name nobody, so a few real ones serve as patterns for thousands, with other players seated."""

    def __init__(self, dice: Random, owner: Membership, players: Sequence[Player], games: int) -> None:
        self.dice, self.owner, self.league, self.players, self.games = dice, owner, owner.league, players, games
        self.patterns = [make_teams(owner, dice.sample(players, PLAYERS)) for _ in range(1 + games // GAMES_A_PATTERN)]
        # Each model comes after those that it points at.
        self.rows: dict[type[Model], list[Model]] = defaultdict(list)

    def store(self) -> None:
        nights = self.games // GAMES_A_NIGHT
        start = timezone.now() - (nights + 1) * BETWEEN_NIGHTS
        for number in range(nights):
            self.play(start + number * BETWEEN_NIGHTS, is_night=number == 0 or self.dice.random() > BY_HAND_SHARE)
        for model, rows in self.rows.items():
            model.objects.bulk_create(rows, batch_size=1000)
        start_season(self.league, "First season", start)
        start_season(self.league, "Second season", start + nights // 2 * BETWEEN_NIGHTS)
        self.league.touch()

    def add(self, row: Model) -> Model:
        self.rows[type(row)].append(row)
        return row

    def play(self, start: datetime, *, is_night: bool) -> None:
        # The first of a league's players are its regulars, and the very first is in most games.
        by_keenness = sorted(range(len(self.players)), key=lambda place: (place + 2) * self.dice.expovariate(1))
        present = [self.players[place] for place in by_keenness[:PRESENT]]
        night = self.add_night(present) if is_night else None
        for number in range(1, GAMES_A_NIGHT + 1):
            playing = self.dice.sample(present, PLAYERS)
            revision = self.add_round(night, number, playing) if night else None
            self.add_result(revision, playing, start + timedelta(hours=number))

    def add_night(self, present: Sequence[Player]) -> Night:
        night = self.add(Night(league=self.league, host_id=self.owner.user_id, state=Night.State.FINISHED))
        for player in present:
            self.add(Attendance(night=night, player=player, first_round=1))
        return night

    def add_round(self, night: Night, number: int, playing: Sequence[Player]) -> Revision:
        pattern = self.dice.choice(self.patterns)
        sheet = self.add(TeamSheet(league=self.league, kind=pattern.sheet.kind))
        self.add(Round.sheets.through(round=self.add(Round(night=night, number=number)), teamsheet=sheet))
        revision = self.add(Revision(sheet=sheet, number=1, **{name: getattr(pattern, name) for name in COPIED}))
        for seat, player in zip(sorted(pattern.seating, key=lambda seat: seat.team), playing, strict=True):
            place = {name: getattr(seat, name) for name in ("number", "team", "role", "score")}
            self.add(Seat(revision=revision, player=player, **place))
        return revision

    def add_result(self, revision: Revision | None, playing: Sequence[Player], played_at: datetime) -> None:
        name_a, name_b = self.patterns[0].team_names
        result = Result(league=self.league, revision=revision, name_a=name_a, name_b=name_b, played_at=played_at)
        result.winner, result.published_odds = self.dice.randrange(2), revision and revision.odds
        self.add(result)
        self.add(ResultChange(league=self.league, result=result, action="recorded", detail=str(result)))
        for place, player in enumerate(playing):
            self.add(Appearance(result=result, player=player, side=place // TEAM_SIZE))
