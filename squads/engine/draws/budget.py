"""Work is counted, never timed, so that one input and seed give one answer on any machine."""

from dataclasses import dataclass


class TooManyError(Exception):
    """An exact search would take more rows or steps than it has."""


@dataclass(slots=True)
class Budget:
    """Steps left. A step is a few Python operations, or a pass over some dozens of array rows."""

    left: int
    parent: "Budget | None" = None

    def spend(self, steps: int) -> bool:
        """Charge for some work, and tell whether more may follow."""
        self.left -= steps
        if self.parent:
            self.parent.spend(steps)
        return self.left > 0

    def charge(self, steps: int) -> None:
        """Spend, and end the exact search if nothing is left."""
        if not self.spend(steps):
            raise TooManyError

    def part(self, steps: int) -> "Budget":
        """At most `steps` of this budget; what the part leaves unspent stays here."""
        return Budget(min(steps, self.left), self)
