from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError

from rosters.files import ReadError
from squads.engine.draws import DrawError


@contextmanager
def refusing(field: str | None = None) -> Iterator[None]:
    """Pass on what the engine or the reader objects to as a service's refusal, about one field if it is named."""
    try:
        yield
    except (DrawError, ReadError) as error:
        messages = str(error).splitlines()
        raise ValidationError({field: messages} if field else messages) from error
