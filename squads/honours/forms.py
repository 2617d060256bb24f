from typing import Any

from django import forms

from rosters.common.seen import EditForm
from rosters.models import League
from squads.models import Result
from squads.models.results import MAX_NOTE
from squads.results.checks import MAX_SCORE


class NoteField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class StoryForm(EditForm):
    """A game's note, and in a rated league each player's goals or points."""

    note = NoteField(max_length=MAX_NOTE, required=False, widget=forms.Textarea({"rows": 3}))

    def __init__(self, data: Any, league: League, result: Result) -> None:
        tallies = {f"points-{tally.player_id}": tally.points for tally in result.tallies.all()}
        super().__init__(data, initial={"note": result.note, **tallies})
        seats = [] if league.is_lol else [seat for seat in result.seats if not seat.player.is_erased]
        self.seats = {f"points-{seat.player_id}": seat for seat in seats}
        for name, seat in self.seats.items():
            self.fields[name] = forms.IntegerField(
                label=seat.player.name, min_value=0, max_value=MAX_SCORE, required=False
            )

    def clean(self) -> None:
        if any(value for name, value in self.data.items() if name.startswith("points-") and name not in self.seats):
            raise forms.ValidationError("Someone has just changed who played. Check the goals or points again.")

    def points_by_side(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name, seat in self.seats.items() if seat.side == side] for side in (0, 1)]

    def story(self) -> dict[str, Any]:
        """The arguments of `annotate`."""
        changes = self.changes
        points = {seat.player: changes[name] or 0 for name, seat in self.seats.items() if name in changes}
        return {"note": changes.get("note"), "points": points}


class VoteForm(forms.Form):
    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data)
        self.fields["player"] = forms.ModelChoiceField(
            league.players, required=False, error_messages={"invalid_choice": "This league has no such player."}
        )
