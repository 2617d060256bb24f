"""From a difference in strength to a chance of winning."""

import math

# What one tier of rank, on one player, adds to the team's log-odds of winning.
LOGIT_PER_TIER = 0.3


def win_odds(difference_in_logits: float, variance: float = 0.0) -> float:
    """The chance that the side which leads by this much wins.

    The less sure the difference is, the nearer to a half the answer: this is the probit
    approximation of the logistic function averaged over a normal distribution.
    """
    shrunk = difference_in_logits / math.sqrt(1 + math.pi * variance / 8)
    return (1 + math.tanh(shrunk / 2)) / 2  # The logistic function, safe from overflow.
