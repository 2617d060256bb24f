from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rosters.accounts.forms import PasswordForm, TokenForm
from rosters.accounts.services import api_tokens, users
from rosters.common import limits
from rosters.common.access import READ_WRITE, UserRequest
from rosters.common.forms import refusals_on


@require_safe
def account(request: UserRequest) -> HttpResponse:
    tokens = request.user.api_tokens.select_related("league")
    return render(request, "rosters/accounts/account.html", {"tokens": tokens})


@require_http_methods(READ_WRITE)
@limits.limited_page
def change_password(request: UserRequest) -> HttpResponse:
    form, has_password = PasswordForm(request.POST or None), request.user.has_usable_password()
    if not has_password:
        del form.fields["old_password"]
    if form.is_valid():
        with refusals_on(form):
            users.change_password(request.user, **form.cleaned_data)
            update_session_auth_hash(request, request.user)
            messages.success(request, "Your password is changed, and your other devices are logged out.")
            if request.user.api_tokens.exists():
                messages.info(request, "Your API tokens still work. Revoke any that someone else may know.")
            if has_password and (identity := request.user.linked_discord):
                messages.info(request, f"{identity} on Discord can still log in as you. Unlink it if that is not you.")
            return redirect("account")
    action = "Change password" if has_password else "Set a password"
    return render(request, "rosters/accounts/password.html", {"form": form, "action": action})


@require_http_methods(READ_WRITE)
@never_cache
def new_token(request: UserRequest) -> HttpResponse:
    form = TokenForm(request.user, request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            token, secret = api_tokens.create_token(request.user, **form.cleaned_data)
            # No redirect: the secret would have to be stored on the way.
            return render(request, "rosters/accounts/token.html", {"token": token, "secret": secret})
    return render(request, "rosters/accounts/new_token.html", {"form": form})


@require_POST
def revoke_token(request: UserRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(request.user.api_tokens, pk=pk)
    token.delete()
    messages.success(request, f"The token “{token}” no longer works.")
    return redirect("account")
