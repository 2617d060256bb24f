"""Sending the seats that nobody wants round the table."""

from collections import Counter
from collections.abc import Iterable, Sequence

from squads.engine.lineups.model import Candidate, Placement

OFF_ROLE_COST = 8.0  # In points of gap, for each game that the player has already spent away from home.
EARLIER_OFF_ROLE_COST = 4.0  # The same, for a game of an earlier night.

Taken = Counter[tuple[str, str]]  # Games by key and role.


def role_debts(candidates: Iterable[Candidate], taken: Taken) -> dict[tuple[str, str], int]:
    """An unwanted seat goes to whoever has had that one least, and then to whoever has had the fewest of any."""
    debts: dict[tuple[str, str], int] = {}
    for candidate in candidates:
        unwanted = [seat for seat in candidate.seats if _is_unwanted(seat)]
        if games := _games_in(unwanted, taken):
            outweighs_the_rest = taken.total()
            debts |= {(seat.key, seat.role): outweighs_the_rest * _games_in([seat], taken) + games for seat in unwanted}
    return debts


def seat_costs(candidates: Iterable[Candidate], taken: Taken) -> dict[tuple[str, str], float]:
    """Playing off-role is milder, so going round is weighed against balance."""
    costs: dict[tuple[str, str], float] = {}
    for candidate in candidates:
        away = _away(candidate)
        if games := _games_in(away, taken):
            costs |= {(seat.key, seat.role): OFF_ROLE_COST * games for seat in away}
    return costs


def earlier_seat_costs(candidates: Iterable[Candidate], taken: Taken) -> dict[tuple[str, str], float]:
    """Only games beyond the fewest count, or in time every seat away from home would cost too much to take."""
    away = [seats for candidate in candidates if (seats := _away(candidate))]
    fewest = min((_games_in(seats, taken) for seats in away), default=0)
    return {
        (seat.key, seat.role): EARLIER_OFF_ROLE_COST * games
        for seats in away
        if (games := _games_in(seats, taken) - fewest)
        for seat in seats
    }


def _away(candidate: Candidate) -> list[Placement]:
    return [seat for seat in candidate.seats if _is_unwanted(seat) or seat.kind == "off-role"]


def _is_unwanted(seat: Placement) -> bool:
    return seat.refused or seat.kind == "autofill"


def _games_in(seats: Sequence[Placement], taken: Taken) -> int:
    return sum(taken[seat.key, seat.role] for seat in seats)
