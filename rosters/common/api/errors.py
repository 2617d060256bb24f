from typing import Any

from django.core.exceptions import ValidationError as ServiceRefusal
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.views import exception_handler


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Services refuse with Django's ValidationError, which is a 400 like any other bad input."""
    if isinstance(error, ServiceRefusal | ValidationError):
        error = ValidationError(as_serializer_error(error))
    return exception_handler(error, context)
