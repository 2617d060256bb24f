"""The promise "as typed", for a form that arrives after its login or its CSRF token has ended.

The form is handed back in the page that answers it, so the site stores nothing, and is then sent again.
"""

from dataclasses import astuple, dataclass
from typing import Self

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.views import csrf

from rosters.common.links import is_from_another_site, previous_page


@dataclass(frozen=True)
class UnsentForm:
    action: str
    fields: list[tuple[str, str]]
    had_file: bool

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        fields = [
            (name, value)
            for name, values in request.POST.lists()
            if name not in {"csrfmiddlewaretoken", "back"} and "password" not in name
            for value in values
        ]
        return cls(request.get_full_path(), [*fields, ("back", previous_page(request))], bool(request.FILES))

    def pack(self) -> str:
        return signing.dumps(astuple(self), salt=__name__)

    @classmethod
    def unpack(cls, packed: str) -> Self | None:
        try:
            return cls(*signing.loads(packed, salt=__name__))
        except signing.BadSignature:
            return None

    def page(self, request: HttpRequest, *, sends_itself: bool = False, status: int = 200) -> HttpResponse:
        context = {"unsent": self, "sends_itself": sends_itself and not self.had_file}
        response = render(request, "rosters/common/unsent.html", context, status=status)
        add_never_cache_headers(response)
        return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Logging in changes the token, so a page that was open in another tab fails the check."""
    if "Origin" not in request.headers or is_from_another_site(request) or request.method != "POST":
        return csrf.csrf_failure(request, reason)
    return UnsentForm.of(request).page(request, status=403)
