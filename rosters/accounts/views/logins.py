"""The ways in: first start, login, sign-up and a forgotten password."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_http_methods

from rosters.accounts.forms import LoginForm, NewPasswordForm, SignUpForm
from rosters.accounts.services import logins, setup, users
from rosters.common import access, limits
from rosters.common.forms import refusals_on
from rosters.common.unsent import UnsentForm
from rosters.models import SiteSettings, User


@method_decorator(require_http_methods(access.READ_WRITE), name="dispatch")
@method_decorator(limits.limited_page, name="post")
class Login(auth_views.LoginView):
    form_class = LoginForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        who = limits.visitor(request), str(form.fields["username"].to_python(form["username"].data))
        logins.count_try(*who)
        if not form.is_valid():
            return self.form_invalid(form)
        logins.forgive_try(*who)
        onward = self.form_valid(form)
        unsent = UnsentForm.unpack(form.cleaned_data["unsent"])
        return unsent.page(request, sends_itself=True) if unsent else onward

    def get_default_redirect_url(self) -> str:
        mine = access.memberships(cast(User, self.request.user))[:2]
        return mine[0].league.get_absolute_url() if len(mine) == 1 else reverse("leagues")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            needs_admin=setup.needs_admin(), open_signup=SiteSettings.load().open_signup, **kwargs
        )


class Logout(auth_views.LogoutView):
    http_method_names = ["post"]


@method_decorator(require_http_methods(access.READ_WRITE), name="dispatch")
class ResetPassword(auth_views.PasswordResetConfirmView):
    template_name = "registration/reset_password.html"
    form_class = NewPasswordForm
    token_generator = users.reset_tokens
    post_reset_login = True
    success_url = reverse_lazy("leagues")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your new password is set.")
        return super().form_valid(form)


@login_not_required
@require_http_methods(access.READ_WRITE)
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not setup.opens_setup(token):
        return render(request, "registration/setup.html", status=404)
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            login(request, setup.create_site_admin(token, **form.cleaned_data))
            return redirect("checklist")
    return render(request, "registration/setup.html", {"form": form})


@login_not_required
@require_http_methods(access.READ_WRITE)
@limits.limited_page
def sign_up(request: HttpRequest) -> HttpResponse:
    if not SiteSettings.load().open_signup:
        raise PermissionDenied("This site is by invitation. Ask an admin of your league for a link.")
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        count_sign_up(request)
        with refusals_on(form):
            login(request, users.sign_up(**form.cleaned_data))
            return redirect("leagues")
    return render(request, "registration/sign_up.html", {"form": form})


def count_sign_up(request: HttpRequest) -> None:
    limits.require("invitation", f"sign-ups from {limits.visitor(request)}")
