from typing import Any

from django import forms

from squads.results.checks import MAX_SCORE, Scores, leader

TIE = "tie"


class OutcomeForm(forms.Form):
    """Cleans to `winner`, a side or None for a tie, and `scores`. Scores alone settle the winner."""

    winner = forms.ChoiceField(
        label="Who won?", choices=[(0, 0), (1, 1), (TIE, "Tie")], required=False, widget=forms.RadioSelect
    )
    score_a = forms.FloatField(min_value=0, max_value=MAX_SCORE, required=False)
    score_b = forms.FloatField(min_value=0, max_value=MAX_SCORE, required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if (data["score_a"] is None) != (data["score_b"] is None):
            raise forms.ValidationError("Give both scores, or neither.")
        scores: Scores = None if data["score_a"] is None else (data["score_a"], data["score_b"])
        if data["winner"]:
            return {**data, "scores": scores, "winner": None if data["winner"] == TIE else int(data["winner"])}
        if scores is None:
            raise forms.ValidationError("Say who won, or give the score.")
        return {**data, "scores": scores, "winner": leader(scores)}


class SheetResultForm(OutcomeForm):
    """The result box. It says which revision and which results were on the screen."""

    revision = forms.IntegerField(min_value=1)
    after = forms.IntegerField(min_value=0)
    team_a = forms.IntegerField()
    team_b = forms.IntegerField()
