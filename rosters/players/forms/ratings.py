from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from rosters.files.cells import format_number
from rosters.files.problems import RowError
from rosters.files.ratings import Notation
from rosters.models import Player

MAX_TYPED_LENGTH = 40


@dataclass
class RatingRow:
    """`player` comes from `with_ratings`."""

    player: Any
    text: str
    is_confirmed: bool = False
    error: str = ""


class RatingSheet:
    """One organiser's boxes for many players, read as the ratings in a list are: 7,5 is 7.5."""

    def __init__(self, players: Iterable[Any], data: QueryDict) -> None:
        self.rows = [
            RatingRow(
                player,
                data.get(f"rating-{player.pk}", "" if player.own_rating is None else format_number(player.own_rating)),
                f"confirm-{player.pk}" in data,
            )
            for player in players
        ]

    def changes(self) -> dict[Player, float | None] | None:
        """The ratings that were altered or confirmed, or None if a row has an error."""
        texts = [row.text.strip()[:MAX_TYPED_LENGTH] for row in self.rows]
        notation = Notation.of(texts, semicolons=False)
        changes = {}
        for row, text in zip(self.rows, texts, strict=True):
            try:
                value = notation.read(text)
            except RowError as error:
                row.error = str(error)
            else:
                if value != row.player.own_rating or row.is_confirmed:
                    changes[row.player] = value
        return None if any(row.error for row in self.rows) else changes
