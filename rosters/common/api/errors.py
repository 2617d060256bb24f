from itertools import islice
from typing import Any

from django.core.exceptions import ValidationError as ServiceRefusal
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.views import exception_handler

MAX_ERRORS, KEPT_AT_EACH_END = 25, 250


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Services refuse with Django's ValidationError, which is a 400 like any other bad input."""
    if isinstance(error, ServiceRefusal | ValidationError):
        error = ValidationError(shortened(as_serializer_error(error)))
    return exception_handler(error, context)


def shortened(errors: Any) -> Any:
    """A refusal stays short, however many items are wrong and however long the values that it quotes."""
    if isinstance(errors, dict):
        return {key: shortened(each) for key, each in islice(errors.items(), MAX_ERRORS)}
    if isinstance(errors, list):
        return [shortened(each) for each in errors[:MAX_ERRORS]]
    is_short = len(errors) <= 2 * KEPT_AT_EACH_END
    return errors if is_short else f"{errors[:KEPT_AT_EACH_END]}…{errors[-KEPT_AT_EACH_END:]}"
