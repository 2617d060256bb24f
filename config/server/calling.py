"""Calling Django with a request that has arrived whole."""

from typing import IO, Any, NamedTuple

from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections


class Reply(NamedTuple):
    """The headers include the cookies. Whoever sends the response closes it."""

    headers: list[tuple[str, str]]
    response: Any


def call(application: WSGIHandler, request: ASGIRequest, body: IO[bytes]) -> Reply:
    """The thread is free as soon as the view returns. So a streamed reply must be a file, and need no database."""
    environ = request.META | {
        "PATH_INFO": request.path.encode().decode("latin-1"),
        "CONTENT_LENGTH": str(body.tell()),  # Django takes a body that came in chunks, with no length, to be empty.
        "wsgi.input": body,
        "wsgi.url_scheme": request.scheme,
    }
    body.seek(0)
    headers: list[tuple[str, str]] = []
    try:
        return Reply(headers, application(environ, lambda status, given: headers.extend(given)))  # type: ignore[arg-type]
    finally:
        close_old_connections()
