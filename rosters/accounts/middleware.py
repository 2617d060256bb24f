from typing import Any

from django.contrib.auth import middleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from rosters.accounts.forms import LoginForm
from rosters.common.unsent import UnsentForm


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    """A redirect to the login would lose a form, and htmx would put the login inside a part of the page."""

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponseBase | None:
        redirect = super().process_view(request, *args)
        if redirect and "HX-Request" in request.headers:
            return HttpResponse(status=401)
        if redirect and request.method == "POST":
            form = LoginForm(request, initial={"unsent": UnsentForm.of(request).pack()})
            response = render(request, "registration/login.html", {"form": form}, status=401)
            add_never_cache_headers(response)
            return response
        return redirect
