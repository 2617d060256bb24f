from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect


def public_url(path: str, request: HttpRequest | None = None) -> str:
    """A link to pass on. With no request and no EVENSIDES_URL there is no address to give, and it is empty."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL + path
    return request.build_absolute_uri(path) if request else ""


def is_ours(request: HttpRequest, url: str) -> bool:
    return url_has_allowed_host_and_scheme(url, {request.get_host(), urlsplit(settings.PUBLIC_URL).netloc})


def is_from_another_site(request: HttpRequest) -> bool:
    origin = request.headers.get("Origin")
    return origin is not None and not ("://" in origin and is_ours(request, origin))


def previous_page(request: HttpRequest) -> str:
    """Where a form was filled in, if that is known. One that is sent again after a login says so in `back`."""
    previous = request.POST.get("back") or request.headers.get("Referer", "")
    return previous if request.method == "POST" and is_ours(request, previous) else ""


def redirect_back(request: HttpRequest, fallback: str) -> HttpResponse:
    target = previous_page(request) or fallback
    return HttpResponseClientRedirect(target) if "HX-Request" in request.headers else HttpResponseRedirect(target)
