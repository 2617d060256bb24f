from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from django import forms
from django.core.exceptions import ValidationError

from rosters.common.forms import refusals_on
from rosters.files import ENCODINGS, MAX_PEOPLE, MAX_PEOPLE_BYTES, Note, ReadError, read_people, write_people
from rosters.files.decoding import decode
from rosters.files.workbook import ZIP_SIGNATURE
from squads.draws.named_rules import Directory, read_pin, within_limit
from squads.draws.options import CAPTAINS, MAX_RULES, MAX_SEED, MEASURES, MODES, NAMES, Options, new_seed
from squads.draws.refusals import refusing
from squads.draws.splits import Move, entrants
from squads.draws.wording import sizes_text
from squads.engine.draws import Apart, DrawError, Entrant, Rule, Sizes, Together

MAX_RULES_LENGTH = 20_000
MAX_NAMES_TO_PICK = 60
COUNTED = {"teams": "teams", "size": "people per team"}


def choice(label: str, choices: dict[str, str], **options: Any) -> forms.ChoiceField:
    """The first choice is the default."""
    return forms.ChoiceField(label=label, choices=choices, initial=next(iter(choices)), **options)


def rule_lines(label: str, example: str, help_text: str, rows: int = 2) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "placeholder": example, "spellcheck": "false"})
    return forms.CharField(label=label, help_text=help_text, widget=widget, required=False, max_length=MAX_RULES_LENGTH)


class OptionsForm(forms.Form):
    count = forms.IntegerField(label="How many", min_value=1, max_value=MAX_PEOPLE, initial=2)
    by = choice("What that number counts", COUNTED, widget=forms.RadioSelect)
    substitutes = forms.BooleanField(label="Full teams plus substitutes", required=False)
    mode = choice("How to draw", MODES, widget=forms.RadioSelect)
    captains = choice("Captains", CAPTAINS)
    names = choice("Team names", NAMES)
    measure = choice("Balance by", MEASURES, help_text="This matters only when teams differ in size.")
    seed = forms.IntegerField(
        min_value=0, max_value=MAX_SEED, required=False, help_text="The same people and seed give the same teams."
    )

    @classmethod
    def showing(cls, options: Options) -> Self:
        """Filled in with these options, but for their seed."""
        by = "size" if options.size else "teams"
        return cls(vars(options) | {"by": by, "count": options.size or options.teams, "seed": None})

    def hide_what_tells_ratings(self) -> None:
        self.fields["captains"].widget.choices = [pair for pair in CAPTAINS.items() if pair[0] != "strongest"]
        self.fields["measure"].widget = forms.HiddenInput()

    @property
    def options(self) -> Options:
        data = self.cleaned_data
        chosen = {name: data[name] for name in ("substitutes", "mode", "captains", "names", "measure")}
        return Options(
            **chosen, **{data["by"]: data["count"]}, seed=new_seed() if data["seed"] is None else data["seed"]
        )

    @property
    def problems(self) -> list[str]:
        """Every error in one list, because its field may be folded away."""
        return [
            f"{self[name].label}: {error}" if name in self.fields else str(error)
            for name, errors in self.errors.items()
            for error in errors
        ]

    def plan(self, people: int) -> dict[str, str]:
        """The `sizes` that a draw would have and, if they are uneven, the `offer` of full teams."""
        if not (people and (sizes := self.sizes(people))):
            return {}
        plan, options = {"sizes": sizes_text(sizes)}, self.options
        if options.size and set(sizes.teams) != {options.size}:
            with suppress(DrawError):
                plan["offer"] = sizes_text(replace(options, substitutes=True).sizes(people))
        return plan

    def sizes(self, people: int) -> Sizes | None:
        """None where the options are at fault, which is then among the form's errors."""
        if self.errors.keys().isdisjoint(OptionsForm.base_fields):
            with refusals_on(self), refusing("count"):
                return self.options.sizes(people)
        return None


class QuickForm(OptionsForm):
    """The list's own `notes` and `faults` are kept apart from the form's errors, to be shown beside the list."""

    text = forms.CharField(
        label="Who is playing?",
        strip=False,
        required=False,
        widget=forms.Textarea({"placeholder": "Dana, 7\nEmeka, 9\nNoor", "spellcheck": "false"}),
    )
    number_repeats = forms.BooleanField(label="Keep repeated names, numbered", required=False)
    together = rule_lines("Keep together", "Dana, Emeka", "One group a line.")
    apart = rule_lines("Keep apart", "Hana, Ivan", "One group a line. No two of them share a team.")
    pins = rule_lines("Pin to a team", "Lena, 1", "A name and a team’s number on each line.")
    spread = rule_lines("Spread evenly", "#keeper", "Tags from the list, where a line reads “Gus, 4, #keeper”.", rows=1)

    people: list[Entrant]
    rules: list[Rule]
    notes: tuple[Note, ...] = ()
    faults: tuple[Note, ...] = ()
    has_repeats = False

    def clean(self) -> None:
        self.people, self.rules = [], []
        data = self.cleaned_data
        if not data.get("text", "").strip():
            return
        try:
            found = read_people(data["text"], number_repeats=data["number_repeats"])
        except ReadError as error:
            self.people, self.faults, self.has_repeats = (
                entrants(error.people),
                error.problems,
                error.has_repeated_names,
            )
            raise ValidationError("The list needs mending first: see the notes under it.") from error
        self.people, self.notes = entrants(found.people), found.notes
        if sizes := self.sizes(len(self.people)):
            with refusing():
                self.rules = within_limit(list(self._read_rules(Directory(self.people), len(sizes.teams))))

    @property
    def can_pick_names(self) -> bool:
        """In a longer list, typing a name is quicker than finding it."""
        return 1 < len(self.people) <= MAX_NAMES_TO_PICK

    def _read_rules(self, directory: Directory, teams: int) -> Iterator[Rule]:
        readers: dict[str, Callable[[str], Rule]] = {
            "together": lambda line: Together(directory.group(directory.names_in(line))),
            "apart": lambda line: Apart(directory.group(directory.names_in(line))),
            "pins": lambda line: directory.pin(*read_pin(line), teams),
            "spread": directory.spread,
        }
        for field, read in readers.items():
            text = self.cleaned_data.get(field, "")
            lines = (text.replace("#", "\n").replace(",", "\n") if field == "spread" else text).splitlines()
            with refusals_on(self), refusing(field):
                yield from map(read, list(filter(str.strip, lines))[: MAX_RULES + 1])


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A CSV, text or .xlsx file", widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}), required=False
    )
    encoding = choice("Language of the file, if names look wrong", ENCODINGS)

    def read(self) -> dict[str, Any]:
        """The `text` for the box, and `notes` or `faults`. Faulty text comes as it is, to be mended in the box."""
        if not self.is_valid() or not self.cleaned_data["file"]:
            return {"faults": self.errors.get("file") or ["Choose a file."]}
        content, encoding = self.cleaned_data["file"].read(MAX_PEOPLE_BYTES + 1), self.cleaned_data["encoding"]
        try:
            found = read_people(content, encoding=encoding, number_repeats=True)
        except ReadError as error:
            is_mendable = error.people and not content.startswith(ZIP_SIGNATURE)
            return {"text": decode(content, encoding)[0] if is_mendable else None, "faults": error.problems}
        return {"text": write_people(found.everyone), "notes": found.notes}


class LeagueChoiceForm(forms.Form):
    league = forms.SlugField()


class MoveForm(forms.Form):
    person = forms.IntegerField()
    swap_with = forms.IntegerField(required=False)
    team = forms.IntegerField(required=False)

    def move(self) -> Move:
        if not self.is_valid():
            raise ValidationError("Pick a name first.")
        return Move(**self.cleaned_data)
