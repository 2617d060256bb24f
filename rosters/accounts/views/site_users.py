from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from rosters.accounts.forms import SiteForm
from rosters.accounts.services import users
from rosters.common.access import READ_WRITE, UserRequest, site_admin_view
from rosters.common.links import redirect_back
from rosters.common.paging import page_of
from rosters.models import SiteSettings, User


@site_admin_view
@require_http_methods(READ_WRITE)
def site_users(request: HttpRequest) -> HttpResponse:
    form = SiteForm(request.POST if request.method == "POST" else None, instance=SiteSettings.load())
    if form.is_valid():
        users.update_site(**form.changes)
        messages.success(request, "Saved.")
        return redirect("site-users")
    page = page_of(request, User.objects.alphabetical())
    return render(request, "rosters/accounts/site_users.html", {"form": form, "page": page})


@site_admin_view
@require_POST
def change_rights(request: UserRequest, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk)
    try:
        if "site_admin" in request.POST:
            users.update_user(request.user, user, is_superuser=bool(request.POST["site_admin"]))
            messages.success(request, f"{user} is {'now' if user.is_superuser else 'no longer'} an admin of the site.")
        else:
            users.update_user(request.user, user, may_create_leagues="allowed" in request.POST)
            messages.success(request, f"{user} may {'now' if user.may_create_leagues else 'no longer'} create leagues.")
    except ValidationError as refusal:
        messages.error(request, refusal.message)
    return redirect_back(request, reverse("site-users"))


@site_admin_view
@require_POST
@never_cache
def reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk)
    context = {"person": user, "path": users.reset_path(user), "hours": settings.PASSWORD_RESET_TIMEOUT // 3600}
    return render(request, "rosters/accounts/reset_link.html", context)
