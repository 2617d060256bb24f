from typing import Any

from django import forms

from rosters.files import ENCODINGS, MAX_PEOPLE, MAX_PEOPLE_BYTES, Note, Person, ReadError, read_people


class PeopleForm(forms.Form):
    """A list of people, pasted or uploaded. After cleaning it holds what was read, even from a faulty list."""

    text = forms.CharField(
        label="One person a line",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "placeholder": "Dana, 7\nMarco, 5.5, #keeper\nYuki", "spellcheck": "false"}),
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

    people: tuple[Person, ...] = ()
    notes: tuple[Note, ...] = ()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if data["file"] and data["text"].strip():
            raise forms.ValidationError("There is both a pasted list and a file. Import one at a time.")
        source = data["file"].read(MAX_PEOPLE_BYTES + 1) if data["file"] else data["text"]
        try:
            listed = read_people(source, encoding=data["encoding"] or None, number_repeats=data["number_repeats"])
        except ReadError as error:
            self.people = error.people
            raise forms.ValidationError([str(problem) for problem in error.problems]) from error
        self.people, self.notes = listed.people, listed.notes
        return data
