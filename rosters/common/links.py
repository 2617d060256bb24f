from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect


def public_url(path: str, request: HttpRequest | None = None) -> str:
    """A link to pass on. With no request and no EVENSIDES_URL there is no address to give, and it is empty."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    return request.build_absolute_uri(path) if request else ""


def redirect_back(request: HttpRequest, fallback: str) -> HttpResponse:
    previous = request.headers.get("Referer", "")
    ours = {request.get_host(), urlsplit(settings.PUBLIC_URL).netloc}
    is_usable = request.method == "POST" and url_has_allowed_host_and_scheme(previous, ours)
    target = previous if is_usable else fallback
    return HttpResponseClientRedirect(target) if "HX-Request" in request.headers else redirect(target)
