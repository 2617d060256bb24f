import sys

from django.contrib.auth.decorators import login_not_required
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.health import Health, disk_has_room
from config.refusals import is_api_call, refusal
from rosters.common.access import site_admin_view

DATABASE_AWAY = (OperationalError, InterfaceError)
UNAVAILABLE = "Evensides cannot use its database just now. Try again in a moment."
RETRY_SECONDS = 10


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Only the database and its disk decide the status: people can make teams while the rest is down."""
    try:
        health = Health()
    except DATABASE_AWAY:
        unknown = dict.fromkeys(["worker", "beat", "key"])
        return JsonResponse({"database": False, "disk": disk_has_room(), **unknown}, status=503)
    parts = {
        "database": True,
        "disk": health.disk_has_room,
        "worker": health.worker.is_alive,
        "beat": health.beat.is_alive,
        "key": health.key.is_working,
    }
    return JsonResponse(parts, status=503 if health.disk_has_room is False else 200)


@login_not_required
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is no static file, because it serves only the addresses below its own."""
    return HttpResponse(render_to_string("config/service_worker.js"), content_type="text/javascript")


@login_not_required
@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("config/offline.html"))


@site_admin_view
@require_safe
def site_status(request: HttpRequest) -> HttpResponse:
    return render(request, "config/status.html", {"health": Health()})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, 400, "This request cannot be read: it is malformed, too long or has too many fields.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api_call(request):
        return refusal(request, 404, "There is no such call. /api/v1/docs/ lists them all.")
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception, whether a view or a middleware raised it."""
    if not isinstance(sys.exception(), DATABASE_AWAY):
        return defaults.server_error(request)
    return refusal(request, 503, UNAVAILABLE, {"Retry-After": str(RETRY_SECONDS)})
