"""What a plan of rounds is asked for. People are referred to by index, as in a draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from squads.engine.draws import DrawError, DrawRequest

MAX_PEOPLE, MAX_ROUNDS, MAX_RULES, MAX_PAST_ROUNDS = 500, 30, 200, 500


@dataclass(frozen=True, slots=True)
class PastRound:
    """A round or game already played. Whoever has left since is left out, and whoever is not named was away."""

    teams: Sequence[Sequence[int]]
    substitutes: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class RoundsRequest:
    """`draw` gives every round its people, sizes, rules, balance and seed. `past` is oldest first.

    Meeting again after a `past` round is a repeat. The draw's `history` only chooses among plans with equally few,
    and its `avoid` and `reserves` have no say.
    """

    draw: DrawRequest
    rounds: int
    past: Sequence[PastRound] = ()

    def __post_init__(self) -> None:
        check_limits(len(self.draw.entrants), self.rounds, len(self.draw.rules), len(self.past))
        for played in self.past:
            if any(groups := [*played.teams, played.substitutes]):
                self.draw.check_teams(groups)


def check_limits(people: int, rounds: int, rules: int = 0, past: int = 0) -> None:
    if not 1 <= rounds <= MAX_ROUNDS:
        raise DrawError(f"Ask for 1 to {MAX_ROUNDS} rounds.")
    for count, limit, name in (
        (people, MAX_PEOPLE, "people"),
        (rules, MAX_RULES, "rules"),
        (past, MAX_PAST_ROUNDS, "earlier rounds"),
    ):
        if count > limit:
            raise DrawError(f"Rounds can be planned with up to {limit} {name}, and there are {count}.")
