"""What the members of a busy site ask for."""

from collections.abc import Callable
from random import Random

from django.urls import reverse

from benchmarks.calls import Call, Visitor
from benchmarks.load.generator import Planned
from benchmarks.scratch import Options
from benchmarks.site.building import large_site
from benchmarks.site.seasons import make_teams
from benchmarks.site.writes import DRAW_CHOICES, game_between, quick_draw
from rosters.models import League
from squads.engine.lineups.lobby import PLAYERS
from squads.nights.evening import stamp_of
from squads.nights.services import games
from squads.nights.services.nights import start_night
from squads.results.learning import learn

MEMBERS_ONLINE = 5
PRESENT = 13
LARGE_LEAGUES_SHARE = 0.1
MOST_PEOPLE, MOST_RULES = 5000, 200


class Group:
    """A league with a night under way, and some of its members online."""

    def __init__(self, dice: Random, league: League) -> None:
        self.dice, self.league = dice, league
        owner, *members = league.memberships.select_related("user")[: MEMBERS_ONLINE + 1]
        self.visitors = [Visitor.logged_in(member.user) for member in members]
        players = list(league.players.all())
        self.player_ids = [player.pk for player in players]
        learn(league)
        self.sheet = make_teams(owner, players[:PLAYERS]).sheet
        self.night = start_night(owner, players[:PRESENT])
        games.next_game(owner, self.night)
        self.seen = ""

    def catch_up(self) -> None:
        self.league.refresh_from_db()
        self.seen = stamp_of(self.night)

    @property
    def someone(self) -> Visitor:
        return self.dice.choice(self.visitors)

    def path(self, name: str, *ids: int) -> str:
        return reverse(name, args=[self.league.slug, *ids])

    def get(self, name: str, *ids: int) -> Call:
        return self.someone.get(self.path(name, *ids))

    def of_a_player(self, name: str) -> Call:
        return self.get(name, self.dice.choice(self.player_ids))

    def poll(self) -> Call:
        return self.someone.get(f"{self.path('night-news', self.night.pk)}?seen={self.seen}")

    def make_teams(self) -> Call:
        ten = self.dice.sample(self.player_ids, PLAYERS)
        if self.league.is_lol:
            return self.someone.send(self.path("api:lineups"), players=ten)
        return self.someone.send(self.path("new-night"), way="game", players=ten, **DRAW_CHOICES)

    def record(self) -> Call:
        return self.someone.send(self.path("enter-result"), **game_between(self.dice.sample(self.player_ids, PLAYERS)))


# Percent of all requests. Static files are left out: browsers keep them, and they would flatter the figures.
MIX: dict[str, tuple[int, Callable[[Group], Call]]] = {
    "league page": (15, lambda group: group.get("league")),
    "line-up or draw page": (15, lambda group: group.someone.get(group.sheet.get_absolute_url())),
    "night page": (10, lambda group: group.get("night", group.night.pk)),
    "night poll": (16, Group.poll),
    "player page": (8, lambda group: group.of_a_player("player")),
    "standings": (8, lambda group: group.get("standings")),
    "results": (4, lambda group: group.get("results")),
    "picker or draw form": (5, lambda group: group.get("new-night")),
    "list of leagues": (5, lambda group: group.someone.get(reverse("leagues"))),
    "REST players": (5, lambda group: group.get("api:players")),
    "REST record": (5, lambda group: group.of_a_player("api:player-record")),
    "make teams": (2, Group.make_teams),
    "record a result": (1, Group.record),
    "quick draw": (1, lambda group: quick_draw(group.dice, group.someone)),
}


class Traffic:
    def __init__(self, options: Options) -> None:
        self.dice = Random(options.seed)
        large = large_site(options)
        self.groups = [Group(self.dice, league) for league in League.objects.all()]
        self.large = [group for group in self.groups if group.league in large]
        self.small = [group for group in self.groups if group.league not in large]

    def moments(self, rate: int, seconds: int) -> list[float]:
        """Exactly `rate` a second on average, at random."""
        return sorted(self.dice.uniform(0, seconds) for _ in range(rate * seconds))

    def plan(self, rate: int, seconds: int, start: int = 0) -> list[Planned]:
        for group in self.groups:
            group.catch_up()
        return [self.one_of_the_mix(start + second) for second in self.moments(rate, seconds)]

    def one_of_the_mix(self, second: float) -> Planned:
        [kind] = self.dice.choices(list(MIX), [share for share, _ in MIX.values()])
        group = self.dice.choice(self.large if self.dice.random() < LARGE_LEAGUES_SHARE else self.small)
        return Planned(second, kind, MIX[kind][1](group))

    def bare(self, rate: int, seconds: int) -> list[Planned]:
        return [
            Planned(second, "bare view", self.dice.choice(self.groups).someone.get("/bare/"))
            for second in self.moments(rate, seconds)
        ]

    def heavy_draws(self, rate: int, seconds: int) -> list[Planned]:
        """The most that a visitor may ask for without a login."""
        text = "\n".join(f"Person {number}, {self.dice.randint(1, 3000)}" for number in range(MOST_PEOPLE))
        apart = [[f"Person {2 * number}", f"Person {2 * number + 1}"] for number in range(MOST_RULES)]
        call = Visitor().send(reverse("api:quick-draw"), text=text, teams=MOST_PEOPLE // 5, apart=apart)
        return [Planned(second, "heavy draw", call) for second in range(seconds) for _ in range(rate)]
