"""Refusals that come before or after any view: JSON for a script, and a small page for a browser."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def is_api_call(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def refusal(request: HttpRequest, status: int, reason: str, headers: dict[str, str] | None = None) -> HttpResponse:
    if is_api_call(request):
        return JsonResponse({"detail": reason}, status=status, headers=headers)
    return HttpResponse(render_to_string("config/refusal.html", {"reason": reason}), status=status, headers=headers)
