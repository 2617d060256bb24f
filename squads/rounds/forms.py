from collections.abc import Iterable
from typing import Any

from django import forms

from rosters.files import MAX_PEOPLE_BYTES
from squads.draws.forms import QuickForm, SavedDrawForm, SeenForm
from squads.draws.refusals import refusing
from squads.engine.draws import Entrant
from squads.engine.rounds import MAX_ROUNDS
from squads.rounds.quick import QuickRounds

USUAL_ROUNDS = 4

People = Iterable[tuple[int, str]]


def rounds_field() -> forms.IntegerField:
    return forms.IntegerField(label="Rounds", min_value=1, max_value=MAX_ROUNDS)


class QuickRoundsForm(QuickForm):
    rounds = rounds_field()


class SavedRoundsForm(SavedDrawForm):
    rounds = rounds_field()


def ticks(label: str) -> forms.TypedMultipleChoiceField:
    gone = {"invalid_choice": "Someone whom you ticked has just come, gone or been removed."}
    return forms.TypedMultipleChoiceField(
        label=label, coerce=int, required=False, widget=forms.CheckboxSelectMultiple, error_messages=gone
    )


class ReplanForm(forms.Form):
    # No round is chosen to begin with: a wrong guess would replace rounds that have been played.
    after = forms.TypedChoiceField(label="When?", coerce=int, error_messages={"required": "Say when it happens."})
    leaving = ticks("Who leaves?")

    def __init__(self, data: Any, rounds: int, present: People) -> None:
        super().__init__(data, auto_id="replan-%s")
        later = [(number, f"After round {number}") for number in range(1, rounds)]
        self.offer("after", [("", "Choose…"), (0, "Before round 1"), *later])
        self.offer("leaving", sorted(present, key=lambda person: person[1].casefold()))

    def offer(self, name: str, choices: Iterable[tuple[object, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices)


class QuickReplanForm(ReplanForm):
    arriving = forms.CharField(
        label="Who arrives?",
        help_text="One a line: a name, then any rating or attribute, with commas between.",
        required=False,
        max_length=MAX_PEOPLE_BYTES,
        widget=forms.Textarea({"rows": 2, "spellcheck": "false"}),
    )

    def __init__(self, data: Any, quick: QuickRounds) -> None:
        super().__init__(data, len(quick.plan.rounds), [(each, quick.people[each].name) for each in quick.plan.present])
        self.quick = quick

    def clean_arriving(self) -> list[Entrant]:
        with refusing():
            return self.quick.read_arrivals(text) if (text := self.cleaned_data["arriving"]) else []


class SavedReplanForm(SeenForm, ReplanForm):
    arriving = ticks("Who arrives?")

    def __init__(self, data: Any, rounds: int, present: People, absent: People) -> None:
        super().__init__(data, rounds, present)
        self.offer("arriving", absent)
