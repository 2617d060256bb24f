"""The promise "as seen": nobody overwrites a change that they have not seen.

A form that edits something is an `EditForm`. A button sends the version that its page showed, for `require_seen`.
"""

import json
from typing import Any

import msgspec
from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, BadRequest, ValidationError
from django.http import QueryDict
from django.utils.text import Truncator

from rosters.common.wording import listed


def require_seen(seen: object, current: object, news: str, field: str = NON_FIELD_ERRORS) -> None:
    """Call under the lock. `news` says what has changed. A script that names no version takes things as they are."""
    if seen is not None and str(seen) != str(current):
        raise ValidationError({field: news})


class EditForm(forms.Form):
    """Give it the present values as `initial`, and save `changes`. Its template must have `{{ form.seen }}`.

    A field that the person left alone takes its present value. One that they and someone else have both changed
    gets an error, once: sending the form again replaces the other's value.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    touched: list[str]

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.touched}

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "seen":
            return json.dumps(self._present())
        return super().get_initial_for_field(field, field_name)

    def full_clean(self) -> None:
        clashes = self._merge() if self.is_bound else {}
        super().full_clean()
        for name, texts in clashes.items():
            news = f"Someone has just changed this to {in_words(self.fields[name], texts)}."
            self.add_error(name, f"{news} Save again to replace that.")

    def _present(self) -> dict[str, list[str]]:
        return {
            name: as_sent(field, field.prepare_value(self.get_initial_for_field(field, name)))
            for name, field in self.fields.items()
            if name != "seen" and not field.disabled
        }

    def _merge(self) -> dict[str, list[str]]:
        """Brings the data up to date, and returns the present value of each field that clashes."""
        present, seen = self._present(), read_seen(self["seen"].data)
        data, self.touched, clashes = QueryDict(mutable=True), [], {}
        data.update(self.data)
        for name, now in present.items():
            typed, before = as_sent(self.fields[name], self[name].data), seen.get(name, now)
            if typed in (before, now):
                data.setlist(self.add_prefix(name), now)
                continue
            self.touched.append(name)
            if before != now:
                clashes[name] = now
        data[self.add_prefix("seen")] = json.dumps(present)
        self.data = data
        return clashes


def read_seen(text: str | None) -> dict[str, list[str]]:
    try:
        return msgspec.json.decode(text or "{}", type=dict[str, list[str]])
    except msgspec.DecodeError as error:
        raise BadRequest("The form's `seen` field is damaged.") from error


def as_sent(field: forms.Field, value: Any) -> list[str]:
    """A field's value as a browser would send it."""
    if isinstance(field.widget, forms.CheckboxInput):
        return ["on"] if value else []
    texts = field.widget.format_value(value) or []
    lines = [texts] if isinstance(texts, str) else texts
    return sorted(filter(None, (text.strip().replace("\r\n", "\n") for text in lines)))


def in_words(field: forms.Field, texts: list[str]) -> str:
    if isinstance(field.widget, forms.CheckboxInput):
        return "on" if texts else "off"
    labels = {str(value): label for value, label in getattr(field, "choices", ())}
    return f"“{Truncator(listed(labels.get(text, text) for text in texts)).chars(200)}”" if texts else "nothing"
