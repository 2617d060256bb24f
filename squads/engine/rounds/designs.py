"""Rounds without a repeat that need no search. Each gives `team_of[round, person]`."""

from itertools import product
from math import gcd

import numpy as np

from .rules import Ints


def circle_method(people: int) -> Ints:
    """Pairs, until everyone has met everyone. With an odd number of people, the last team is the one left over."""
    circle = people - 1 + people % 2
    turned = (np.arange(circle) - np.arange(circle)[:, None]) % circle
    team_of: Ints = circle // 2 - np.minimum(turned, circle - turned)
    return team_of if people % 2 else np.pad(team_of, ((0, 0), (0, 1)), constant_values=circle // 2)


def transversal_design(people: int, teams: int) -> Ints | None:
    """People are points (x, y), and a round's teams are the lines y = slope * x + team, which share one point at most.

    The arithmetic is in a product of finite fields, one for each prime in the number of teams, so the smallest field
    limits the team size and the slopes. When the people fill the whole affine plane, its columns are one more round.
    """
    fields = [finite_field(prime, power) for prime, power in prime_powers(teams)]
    slopes = min(len(plus) for plus, _ in fields)
    if people > slopes * teams:
        return None
    x, y = np.divmod(np.arange(people), teams)
    team_of = np.zeros((slopes, people), np.int64)
    for plus, times in fields:
        y, digit = np.divmod(y, len(plus))
        team_of = team_of * len(plus) + plus[times[:slopes, x], digit]
    return np.vstack([team_of, x]) if people == teams**2 else team_of


def prime_powers(number: int) -> list[tuple[int, int]]:
    factors = []
    for prime in range(2, number + 1):
        power = 0
        while gcd(number, prime) == prime:
            number, power = number // prime, power + 1
        if power:
            factors.append((prime, power))
    return factors


def finite_field(prime: int, power: int) -> tuple[Ints, Ints]:
    """Tables of sums and products: polynomials modulo the first one that leaves no zero divisors."""
    values = prime ** np.arange(power)
    digits = np.arange(prime**power)[:, None] // values % prime

    def products(remainder: tuple[int, ...]) -> Ints:
        times_x = np.vstack([np.eye(power, dtype=np.int64)[1:], remainder])
        shifted = np.stack([digits @ np.linalg.matrix_power(times_x, shift) for shift in range(power)])
        table: Ints = np.einsum("as,sbd->abd", digits, shifted) % prime @ values
        return table

    tables = (products(remainder) for remainder in product(range(prime), repeat=power) if remainder[0])
    return (digits[:, None] + digits) % prime @ values, next(table for table in tables if table[1:, 1:].all())
