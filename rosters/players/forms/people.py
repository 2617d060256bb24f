from typing import Any

from django import forms

from rosters.files import ENCODINGS, MAX_PEOPLE, MAX_PEOPLE_BYTES, Corrections, Person, Status
from rosters.models import League
from rosters.players.forms.corrections import CorrectionsField
from rosters.players.reading import ListReading

LOL_EXAMPLE, RATED_EXAMPLE = "Name#TAG\nAnother Name#EUW\nDana", "Dana, 7\nMarco, 5.5, #keeper\nYuki"


def read_for_league(league: League, source: str | bytes, corrections: Corrections, **options: Any) -> ListReading:
    known = league.players.values_list("name", flat=True)
    return ListReading.of(source, corrections, lol=league.is_lol, known=known, **options)


def people_to_add(reading: ListReading) -> list[Person]:
    """A reserve belongs in the league too."""
    return [person for person in reading.found.everyone if person.status is not Status.OUT]


class PeopleForm(forms.Form):
    """A list of people, pasted or uploaded. Cleaning it gives a `reading`, which may have problems."""

    text = forms.CharField(
        label="One person a line",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label="Or a file",
        required=False,
        help_text=f"CSV, text or .xlsx, with up to {MAX_PEOPLE:,} people.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    encoding = forms.ChoiceField(
        label="The file's alphabet, if names look wrong", choices=list(ENCODINGS.items()), required=False
    )
    number_repeats = forms.BooleanField(label="Keep repeated names, numbered: Emma, Emma (2)", required=False)
    corrections = CorrectionsField()

    reading: ListReading | None = None

    def __init__(self, league: League, *args: Any) -> None:
        super().__init__(*args)
        self.league = league
        self.fields["text"].widget.attrs["placeholder"] = LOL_EXAMPLE if league.is_lol else RATED_EXAMPLE
        if league.is_lol:
            self.fields["text"].label = "Names, Riot IDs, lobby chat or an op.gg link"

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors or not (data["file"] or data["text"].strip()):
            return data
        if data["file"] and data["text"].strip():
            raise forms.ValidationError("There is both a typed list and a file. Add one at a time.")
        source = data["file"].read(MAX_PEOPLE_BYTES + 1) if data["file"] else data["text"]
        options = {"encoding": data["encoding"] or None, "number_repeats": data["number_repeats"]}
        self.reading = read_for_league(self.league, source, data["corrections"], **options)
        return data
