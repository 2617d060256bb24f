from functools import cache
from urllib.parse import quote, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

STAND_IN = 10**9  # Our paths take only ids and slugs, and this passes for either.


def path_to(name: str, *args: object) -> str:
    """Like `reverse`, at a tenth of the cost: a page has dozens of links."""
    return _outline(name, len(args)).format(*(quote(str(each), safe="") for each in args))


@cache
def _outline(name: str, count: int) -> str:
    return reverse(name, args=[STAND_IN] * count).replace(str(STAND_IN), "{}")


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
