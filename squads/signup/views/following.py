"""A page of answers that is left open keeps up with its night."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from rosters.tokens import digest


def render_following(request: HttpRequest, template: str, context: dict[str, Any], *, stage: object) -> HttpResponse:
    """The page fetches its lists now and then, which spares what is being typed. At a new `stage` it is reloaded."""
    showing = digest(repr(stage))
    if "HX-Request" in request.headers and request.GET.get("showing", showing) != showing:
        return HttpResponseClientRefresh()
    return render(request, template, context | {"showing": showing})
