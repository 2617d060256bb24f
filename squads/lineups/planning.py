"""From a league's players to a proposed line-up. Nothing here is stored."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import assert_never

from django.core.exceptions import ValidationError

from rosters.groups.services.rules import rules_for
from rosters.models import League, Player, Rule
from squads.engine.lineups import MODELS, calibrated
from squads.engine.lineups.broken_rules import causes_of
from squads.engine.lineups.lineup import Cause, Compromise, LineUp, evaluate
from squads.engine.lineups.lobby import MAX_CANDIDATES, PLAYERS, Lobby, Seating
from squads.engine.lineups.model import Model
from squads.engine.lineups.repair import held_in_place
from squads.engine.lineups.search import Search, best_lineups
from squads.results.strengths import learned_facts


@dataclass(frozen=True)
class Wishes:
    """What tonight asks for, beside the league's rules. Players are named by the engine's key: their id as text."""

    model: str | None = None
    locks: Mapping[str, str] = field(default_factory=dict)
    must_play: Collection[str] = ()
    sidelined: Collection[str] = ()
    role_debts: Mapping[tuple[str, str], int] = field(default_factory=dict)
    seat_costs: Mapping[tuple[str, str], float] = field(default_factory=dict)
    pair_costs: Mapping[tuple[str, str], float] = field(default_factory=dict)
    stale_splits: Sequence[Sequence[Collection[str]]] = ()


@dataclass(frozen=True)
class Proposal:
    planner: "Planner"
    lineup: LineUp
    causes: Mapping[Compromise, Cause]  # Of the broken rules.
    search: Search | None = None  # None when the teams were not searched for.
    solve_seconds: float = 0.0

    @property
    def odds(self) -> float:
        return self.planner.odds(self.lineup)


class Planner:
    """Ten to sixteen players, scored by one model, with the rules that bind them."""

    def __init__(self, league: League, players: Sequence[Player], wishes: Wishes) -> None:
        require_lobby_size(len(players))
        known = learned_facts(league)
        if any(player.pk not in known for player in players):
            raise ValidationError({"players": "One of these players is no longer in the league."})
        self.league = league
        self.players = {str(player.pk): player for player in players}
        self.facts = {key: known[player.pk] for key, player in self.players.items()}
        self.model = MODELS[wishes.model or league.model]
        self.candidates = {
            name: {key: model.candidate(facts) for key, facts in self.facts.items()} for name, model in MODELS.items()
        }
        together, apart = rule_groups(league, {*self.players, *wishes.sidelined})
        self.lobby = Lobby(
            list(self.candidates[self.model.name].values()),
            locks={key: role for key, role in wishes.locks.items() if key in self.players},
            together=together,
            apart=apart,
            must_play=wishes.must_play,
            sidelined=wishes.sidelined,
            role_debts=wishes.role_debts,
            seat_costs=wishes.seat_costs,
            pair_costs=wishes.pair_costs,
            stale_splits=wishes.stale_splits,
        )

    def best(self) -> Proposal:
        began = perf_counter()
        search = best_lineups(self.lobby, self.model)
        seconds = perf_counter() - began
        return Proposal(self, search.best, causes_of(search.best.broken_rules, self.lobby, self.model), search, seconds)

    def judged(self, seating: Seating, known: Mapping[Compromise, Cause]) -> Proposal:
        """Teams set by hand. `known` are the causes for the rules that were broken before."""
        lineup = evaluate(self.lobby, self.model, seating)
        return Proposal(self, lineup, {rule: known.get(rule, "hand") for rule in lineup.broken_rules})

    def repaired(self, old: Seating) -> Proposal:
        lobby = held_in_place(old, self.lobby)
        lineup = best_lineups(lobby, self.model).best
        return Proposal(self, lineup, causes_of(lineup.broken_rules, lobby, self.model))

    def seen_by(self, model: Model, lineup: LineUp) -> LineUp:
        return evaluate(Lobby(list(self.candidates[model.name].values())), model, lineup.seating)

    def odds(self, lineup: LineUp) -> float:
        """Blue's chance. Only strengths say anything about it, whichever model made the teams."""
        candidates = self.candidates[calibrated.MODEL.name]
        return calibrated.odds([[candidates[seat.key].seat(seat.role) for seat in team] for team in lineup.teams])


def rule_groups(league: League, present: Collection[str]) -> tuple[list[list[str]], list[list[str]]]:
    """Those to keep together, and those to keep apart."""
    together, apart = [], []
    for rule in rules_for(league):
        here = [key for player_id in rule.player_ids if (key := str(player_id)) in present]
        if len(here) < 2:
            continue
        match kind := Rule.Kind(rule.kind):
            case Rule.Kind.TOGETHER:
                together.append(here)
            case Rule.Kind.APART:
                apart.append(here)
            case Rule.Kind.PIN | Rule.Kind.SPREAD:
                pass  # These belong to a roster, and bind its draws only.
            case _:
                assert_never(kind)
    return together, apart


def require_lobby_size(count: int) -> None:
    if count < PLAYERS:
        raise ValidationError({"players": f"A line-up needs ten players. Pick {PLAYERS - count} more."})
    if count > MAX_CANDIDATES:
        raise ValidationError({"players": f"Pick {MAX_CANDIDATES} players at most, not {count}."})
