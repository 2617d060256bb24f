from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from django import forms
from django.core.exceptions import ValidationError

from rosters.common.forms import refusals_on
from rosters.files import ENCODINGS, MAX_PEOPLE, MAX_PEOPLE_BYTES, PeopleList, ReadError, as_box_text
from rosters.files.attributes import attribute_name
from rosters.groups.forms import ConfirmationForm
from rosters.players.forms.corrections import CorrectionsField
from rosters.players.reading import ListReading
from squads.draws.named_rules import NameIndex, read_pin, within_limit
from squads.draws.options import CAPTAINS, MAX_ATTRIBUTES, MAX_RULES, MAX_SEED, MEASURES, MODES, NAMES, Options
from squads.draws.refusals import refusing
from squads.draws.splits import Move, entrants
from squads.draws.wording import sizes_text
from squads.engine.draws import Apart, DrawError, Entrant, Rule, Sizes, Together

MAX_RULES_LENGTH = 20_000
MAX_NAMES_TO_PICK = 60
COUNTED = {"teams": "teams", "size": "people per team"}
FRESH = {"True": "Fresh team-mates", "False": "Smallest gap"}


def choice(label: str, choices: dict[str, str], **options: Any) -> forms.ChoiceField:
    """The first choice is the default."""
    return forms.ChoiceField(label=label, choices=choices, initial=next(iter(choices)), **options)


def rule_lines(label: str, example: str, help_text: str, rows: int = 2) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "placeholder": example, "spellcheck": "false"})
    return forms.CharField(label=label, help_text=help_text, widget=widget, required=False, max_length=MAX_RULES_LENGTH)


class AttributesField(forms.Field):
    """The ticks of squads/draws/mixing.html."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Sequence[str] | None) -> tuple[str, ...]:
        return tuple(sorted(set(map(attribute_name, (value or [])[:MAX_ATTRIBUTES]))))


class MixingForm(forms.Form):
    mix = AttributesField(required=False)
    not_alone = AttributesField(required=False)


class OptionsForm(MixingForm):
    count = forms.IntegerField(label="How many", min_value=1, max_value=MAX_PEOPLE, initial=2)
    by = choice("What that number counts", COUNTED, widget=forms.RadioSelect)
    substitutes = forms.BooleanField(label="Full teams plus substitutes", required=False)
    mode = choice("How to draw", MODES, widget=forms.RadioSelect)
    captains = choice("Captains", CAPTAINS)
    names = choice("Team names", NAMES)
    measure = choice("Balance by", MEASURES, help_text="This matters only when teams differ in size.")
    spread_positions = forms.BooleanField(
        label="Spread keepers and positions", required=False, help_text="From the list, as in “Gus, 4, GK”."
    )
    seed = forms.IntegerField(
        min_value=0, max_value=MAX_SEED, required=False, help_text="The same people and seed give the same teams."
    )

    @property
    def options(self) -> Options:
        data = self.cleaned_data
        chosen = {name: data[name] for name in Options.__dataclass_fields__ if data.get(name) is not None}
        return Options(**chosen, **{data["by"]: data["count"]})

    @property
    def problems(self) -> list[str]:
        """Every error in one list, because its field may be folded away."""
        return [
            f"{self[name].label}: {error}" if name in self.fields else str(error)
            for name, errors in self.errors.items()
            for error in errors
        ]

    def plan(self, people: int, reserves: int = 0) -> dict[str, str]:
        """The `sizes` that a draw would have and, if they are uneven, the `offer` of full teams."""
        if not (people and (sizes := self.sizes(people, reserves))):
            return {}
        plan, options = {"sizes": sizes_text(sizes)}, self.options
        if options.size and set(sizes.teams) != {options.size}:
            with suppress(DrawError):
                plan["offer"] = sizes_text(replace(options, substitutes=True).sizes(people, reserves))
        return plan

    def sizes(self, people: int, reserves: int = 0) -> Sizes | None:
        """None where the options are at fault, which is then among the form's errors."""
        if self.errors.keys().isdisjoint(OptionsForm.base_fields):
            with refusals_on(self), refusing("count"):
                return self.options.sizes(people, reserves)
        return None


class SavedDrawForm(OptionsForm):
    fresh = forms.ChoiceField(
        label="Aim for",
        choices=FRESH,
        required=False,
        widget=forms.RadioSelect,
        help_text="Of the teams that are about as even as can be, fresh ones have played together least lately.",
    )

    @classmethod
    def showing(cls, options: Options) -> Self:
        """Filled in with these options, but for their seed."""
        counted = {"by": "size" if options.size else "teams", "count": options.size or options.teams}
        return cls(vars(options) | counted | {"seed": None, "fresh": str(options.fresh)})

    def clean_fresh(self) -> bool:
        return bool(self.cleaned_data["fresh"] != "False")

    def hide_what_tells_ratings(self) -> None:
        self.fields["captains"].widget.choices = [pair for pair in CAPTAINS.items() if pair[0] != "strongest"]
        self.fields["measure"].widget = forms.HiddenInput()


class QuickForm(OptionsForm):
    """The list's own problems are in its `reading`, apart from the form's errors, to be shown beside the list."""

    text = forms.CharField(
        label="Who is playing?",
        strip=False,
        required=False,
        widget=forms.Textarea({"placeholder": "Dana, 7\nEmeka, 9\nNoor", "spellcheck": "false"}),
    )
    corrections = CorrectionsField()
    number_repeats = forms.BooleanField(label="Keep repeated names, numbered", required=False)
    together = rule_lines("Keep together", "Dana, Emeka", "One group a line.")
    apart = rule_lines("Keep apart", "Hana, Ivan", "One group a line. No two of them share a team.")
    pins = rule_lines("Pin to a team", "Lena, 1", "A name and a team’s number on each line.")
    spread = rule_lines("Spread evenly", "#keeper", "Tags from the list, where a line reads “Gus, 4, #keeper”.", rows=1)

    reading = ListReading(PeopleList(()))
    people: Sequence[Entrant] = ()
    reserves: Sequence[int] = ()
    rules: Sequence[Rule] = ()

    def clean(self) -> None:
        data = self.cleaned_data
        if not data.get("text", "").strip():
            return
        self.reading = ListReading.of(
            data["text"],
            data.get("corrections"),
            number_repeats=data["number_repeats"],
            ratings_matter=data.get("mode") != "random",
        )
        self.people, self.reserves = entrants(self.reading.found)
        if self.reading.problems:
            raise ValidationError("The list needs mending first: see the notes under it.")
        if self.people and (sizes := self.sizes(len(self.people), len(self.reserves))):
            with refusing():
                self.rules = within_limit(list(self._read_rules(NameIndex(self.people), len(sizes.teams))))

    @property
    def list_plan(self) -> dict[str, str]:
        return {} if self.errors else self.plan(len(self.people), len(self.reserves))

    @property
    def can_pick_names(self) -> bool:
        """In a longer list, typing a name is quicker than finding it."""
        return 1 < len(self.people) <= MAX_NAMES_TO_PICK

    def _read_rules(self, index: NameIndex, teams: int) -> Iterator[Rule]:
        readers: dict[str, Callable[[str], Rule]] = {
            "together": lambda line: Together(index.group(index.names_in(line))),
            "apart": lambda line: Apart(index.group(index.names_in(line))),
            "pins": lambda line: index.pin(*read_pin(line), teams),
            "spread": index.spread,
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
        """The file's `text` for the box and `notes` on it, or else `faults`. It is read there, as a pasted list is."""
        if not self.is_valid() or not self.cleaned_data["file"]:
            return {"faults": self.errors.get("file") or ["Choose a file."]}
        content = self.cleaned_data["file"].read(MAX_PEOPLE_BYTES + 1)
        try:
            text, notes = as_box_text(content, self.cleaned_data["encoding"])
        except ReadError as error:
            return {"faults": error.problems}
        return {"text": text, "notes": notes}


class RosterChoiceForm(ConfirmationForm):
    league = forms.SlugField()
    roster = forms.CharField(error_messages={"required": "Give the roster a name."})


class SeenForm(forms.Form):
    revision = forms.IntegerField(error_messages={"required": "This page is out of date. Please try again."})


class MoveForm(forms.Form):
    person = forms.IntegerField()
    swap_with = forms.IntegerField(required=False)
    team = forms.IntegerField(required=False)

    def move(self) -> Move:
        if not self.is_valid():
            raise ValidationError("Pick a name first.")
        return Move(**self.cleaned_data)
