"""Refusals that come before or after any view: JSON for a script, and plain text for a browser."""

from django.http import HttpRequest, HttpResponse, JsonResponse


def is_api_call(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def refusal(request: HttpRequest, status: int, reason: str, headers: dict[str, str] | None = None) -> HttpResponse:
    if is_api_call(request):
        return JsonResponse({"detail": reason}, status=status, headers=headers)
    return HttpResponse(reason, status=status, content_type="text/plain; charset=utf-8", headers=headers)
