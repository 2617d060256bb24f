import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from rosters.common.paging import PAGE_SIZE
from rosters.common.seen import EditForm
from rosters.files.cells import clean, format_number
from rosters.files.person import split_tags
from rosters.files.problems import RowError
from rosters.files.ratings import Notation
from rosters.models import Player

MAX_TYPED_LENGTH = 40
BOX = re.compile(r"(?:rating|tags)-([0-9]{1,18})")


def checked_tags(text: str) -> list[str]:
    try:
        return list(split_tags(clean(text)))
    except RowError as error:
        raise forms.ValidationError(str(error)) from error


def rows_in(data: QueryDict) -> set[int]:
    """A sheet that is sent names its own players, since its page may hold others by now."""
    ids = {int(box[1]) for box in map(BOX.fullmatch, data) if box}
    if len(ids) > PAGE_SIZE:
        raise forms.ValidationError(f"A sheet has {PAGE_SIZE} rows at most.")
    return ids


class SheetForm(EditForm):
    """One organiser's rating of each player, and their tags. The players come from `with_ratings`."""

    def __init__(self, players: Iterable[Any], data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.players = list(players)
        for player in self.players:
            rating = "" if player.own_rating is None else format_number(player.own_rating)
            self._add_box(f"rating-{player.pk}", rating, max_length=MAX_TYPED_LENGTH)
            self._add_box(f"tags-{player.pk}", ", ".join(player.tags))

    def _add_box(self, name: str, present: str, **options: Any) -> None:
        self.fields[name] = forms.CharField(required=False, initial=present, **options)
        if self.is_bound and name not in self.data:  # Only an empty box means none.
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data[name] = present

    def rows(self) -> Iterator[tuple[Any, forms.BoundField, forms.BoundField, bool]]:
        for player in self.players:
            yield player, self[f"rating-{player.pk}"], self[f"tags-{player.pk}"], f"confirm-{player.pk}" in self.data

    @cached_property
    def notation(self) -> Notation:
        """Ratings are read as those of a list are: 7,5 is 7.5."""
        return Notation.of((self.cleaned_data.get(f"rating-{each.pk}", "") for each in self.players), semicolons=False)

    def clean(self) -> dict[str, Any]:
        self.ratings: dict[Player, float | None] = {}
        self.tags: dict[Player, list[str]] = {}
        for player, rating, tags, is_confirmed in self.rows():
            try:
                if rating.name in self.touched:
                    self.ratings[player] = self.notation.read(self.cleaned_data.get(rating.name, ""))
                elif is_confirmed and player.own_rating is not None:
                    self.ratings[player] = player.own_rating
            except RowError as error:
                self.add_error(rating.name, str(error))
            try:
                if tags.name in self.touched:
                    self.tags[player] = checked_tags(self.cleaned_data.get(tags.name, ""))
            except forms.ValidationError as error:
                self.add_error(tags.name, error)
        return self.cleaned_data
