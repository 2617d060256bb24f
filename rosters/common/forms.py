from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a service's refusal on the form, beside its field where the form has one."""
    try:
        yield
    except ValidationError as refusal:
        for field, errors in refusal.update_error_dict({}).items():
            form.add_error(field if field in form.fields else None, errors)


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For a button's form, which has no page of its own to show errors on."""
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    return form.cleaned_data
