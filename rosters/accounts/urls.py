from django.contrib.auth.decorators import login_not_required
from django.urls import path

from rosters.accounts.api import account as account_api
from rosters.accounts.api import site_users as site_api
from rosters.accounts.views import account, logins, site_users

pages = [
    path("setup/<slug:token>/", logins.set_up, name="setup"),
    path("login/", logins.Login.as_view(), name="login"),
    path("logout/", login_not_required(logins.Logout.as_view()), name="logout"),
    path("sign-up/", logins.sign_up, name="sign-up"),
    path("reset/<slug:uidb64>/<slug:token>/", logins.ResetPassword.as_view(), name="reset-password"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/tokens/new/", account.new_token, name="new-token"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke-token"),
    path("site/users/", site_users.site_users, name="site-users"),
    path("site/users/<int:pk>/leagues/", site_users.change_rights, name="user-rights"),
    path("site/users/<int:pk>/reset-link/", site_users.reset_link, name="reset-link"),
]
api = [
    path("me/", account_api.Me.as_view(), name="me"),
    path("me/password/", account_api.Password.as_view(), name="password"),
    path("tokens/", account_api.TokenList.as_view(), name="tokens"),
    path("tokens/<int:pk>/", account_api.TokenDetail.as_view(), name="token"),
    path("site/settings/", site_api.SiteSettingsDetail.as_view(), name="site-settings"),
    path("site/users/", site_api.UserList.as_view(), name="site-users"),
    path("site/users/<int:pk>/", site_api.UserDetail.as_view(), name="site-user"),
    path("site/users/<int:pk>/reset-link/", site_api.ResetLink.as_view(), name="reset-link"),
]
