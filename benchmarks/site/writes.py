"""The changes that people make most. A page's time includes the page that it leads to."""

from collections.abc import Callable
from random import Random

from django.urls import reverse

from benchmarks.calls import Call, Visitor
from benchmarks.site.scene import Scene
from benchmarks.site.seasons import make_teams
from rosters.models import Player
from squads.engine.lineups.lobby import PLAYERS, TEAM_SIZE
from squads.nights.evening import Evening
from squads.nights.services.nights import start_night
from squads.results.services.recording import record_on_sheet

QUICK_DRAW_PEOPLE = 20
DRAW_CHOICES = {
    "count": 2,
    "by": "teams",
    "mode": "balanced",
    "captains": "none",
    "names": "numbers",
    "measure": "average",
}


def rated_names(dice: Random) -> str:
    return "\n".join(f"Person {number}, {dice.randint(1, 10)}" for number in range(QUICK_DRAW_PEOPLE))


def quick_draw(dice: Random, visitor: Visitor) -> Call:
    return visitor.send(reverse("quick-draw"), text=rated_names(dice), **DRAW_CHOICES)


def game_between(ids: list[int]) -> dict[str, object]:
    return {"team_a": ids[:TEAM_SIZE], "team_b": ids[TEAM_SIZE:], "winner": 0}


class Writes:
    """Each method does what has to come first, and returns the call to time."""

    def __init__(self, dice: Random, scene: Scene) -> None:
        self.dice, self.scene, self.send, self.path = dice, scene, scene.visitor.send, scene.path

    def with_goals(self) -> dict[str, tuple[Callable[[], Call], float | None]]:
        both = {
            "result on a night's game": (self.result_tonight, None),
            "next game of a night": (self.next_game, 150),
            "api: next game of a night": (lambda: self.next_game("api:night-games"), 150),
            "game entered by hand": (self.game_by_hand, None),
            "saved draw of ten": (self.saved_draw, None),
        }
        if not self.scene.league.is_lol:
            return {f"{name} (rated)": write for name, write in both.items()}
        return both | {
            "picker click to line-up page": (self.pick, 50),
            "api: line-up": (lambda: self.send(self.path("api:lineups"), players=self.ten_ids()), 50),
            "swap in a line-up": (self.swap, None),
            "api: result on a line-up": (self.result_by_rest, None),
            "quick draw of twenty": (lambda: quick_draw(self.dice, self.scene.visitor), None),
            "api: quick draw of twenty": (self.quick_draw_by_rest, None),
        }

    def ten(self) -> list[Player]:
        return self.dice.sample(self.scene.present, PLAYERS)

    def ten_ids(self) -> list[int]:
        return [player.pk for player in self.ten()]

    def pick(self) -> Call:
        return self.send(self.path("new-night"), way="game", players=self.ten_ids(), model=self.scene.league.model)

    def swap(self) -> Call:
        sheet_id = make_teams(self.scene.owner, self.ten()).sheet_id
        return self.send(self.path("lineup-swap", sheet_id), revision=1, first=0, second=TEAM_SIZE)

    def saved_draw(self) -> Call:
        return self.send(self.path("new-night"), way="game", players=self.ten_ids(), **DRAW_CHOICES)

    def quick_draw_by_rest(self) -> Call:
        return self.send(reverse("api:quick-draw"), text=rated_names(self.dice), teams=2)

    def game_by_hand(self) -> Call:
        return self.send(self.path("enter-result"), **game_between(self.ten_ids()))

    def result_by_rest(self) -> Call:
        sheet_id = make_teams(self.scene.owner, self.ten()).sheet_id
        return self.send(self.path("api:lineup-result", sheet_id), "PUT", winner=0)

    def result_tonight(self) -> Call:
        night = start_night(self.scene.owner, self.scene.present)
        path = self.path("record-result", self.scene.next_game(night).sheet_id)
        call = self.send(path, revision=1, after=0, team_a=0, team_b=1, winner=0)
        return call._replace(headers=call.headers | {"Referer": self.path("night", night.pk)})

    def next_game(self, route: str = "night-games") -> Call:
        night = start_night(self.scene.owner, self.scene.present)
        record_on_sheet(self.scene.owner, self.scene.next_game(night), 0)
        return self.send(self.path(route, night.pk), seen=Evening(night).version)
