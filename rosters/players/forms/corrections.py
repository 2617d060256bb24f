from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError

from rosters.files import Corrections

MAX_CORRECTIONS_LENGTH = 100_000


class CorrectionsField(forms.Field):
    """The taps on the "what was read" panel, which rosters/reading.js keeps as JSON. Call the field `corrections`."""

    widget = forms.HiddenInput

    def __init__(self, **options: Any) -> None:
        super().__init__(label="Corrections", required=False, **options)

    def to_python(self, value: str | None) -> Corrections:
        if len(value or "") > MAX_CORRECTIONS_LENGTH:
            raise ValidationError("There are too many. Undo them, and edit the list instead.")
        try:
            return msgspec.json.decode(value or "{}", type=Corrections)
        except msgspec.DecodeError as error:
            raise ValidationError("They cannot be read. Reload the page.") from error
