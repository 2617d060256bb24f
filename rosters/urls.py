from django.contrib.auth.decorators import login_not_required
from django.urls import path

from rosters.api import accounts as accounts_api
from rosters.api import invitations as invitations_api
from rosters.api import leagues as leagues_api
from rosters.api import members as members_api
from rosters.api import site_users as site_api
from rosters.views import account, joining, leagues, logins, members, site_users

pages = [
    path("setup/<slug:token>/", logins.set_up, name="setup"),
    path("login/", logins.Login.as_view(), name="login"),
    path("logout/", login_not_required(logins.Logout.as_view()), name="logout"),
    path("sign-up/", logins.sign_up, name="sign-up"),
    path("reset/<slug:uidb64>/<slug:token>/", logins.ResetPassword.as_view(), name="reset-password"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/tokens/new/", account.new_token, name="new-token"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke-token"),
    path("site/users/", site_users.site_users, name="site-users"),
    path("site/users/<int:pk>/leagues/", site_users.allow_leagues, name="allow-leagues"),
    path("site/users/<int:pk>/reset-link/", site_users.reset_link, name="reset-link"),
    path("leagues/", leagues.my_leagues, name="leagues"),
    path("new-league/", leagues.new_league, name="new-league"),
    path("leagues/<slug:slug>/settings/", leagues.league_settings, name="league-settings"),
    path("leagues/<slug:slug>/claim/", joining.claim_player, name="claim-player"),
    path("leagues/<slug:slug>/members/", members.member_list, name="members"),
    path("leagues/<slug:slug>/members/<int:pk>/", members.edit_member, name="edit-member"),
    path("leagues/<slug:slug>/members/<int:pk>/remove/", members.remove_member, name="remove-member"),
    path("leagues/<slug:slug>/invitations/<int:pk>/revoke/", members.revoke_invitation, name="revoke-invitation"),
    path("leagues/<slug:slug>/claims/<int:pk>/", members.answer_claim, name="answer-claim"),
]
api = [
    path("me/", accounts_api.Me.as_view(), name="me"),
    path("me/password/", accounts_api.Password.as_view(), name="password"),
    path("tokens/", accounts_api.TokenList.as_view(), name="tokens"),
    path("tokens/<int:pk>/", accounts_api.TokenDetail.as_view(), name="token"),
    path("site/settings/", site_api.SiteSettingsDetail.as_view(), name="site-settings"),
    path("site/users/", site_api.UserList.as_view(), name="site-users"),
    path("site/users/<int:pk>/", site_api.UserDetail.as_view(), name="site-user"),
    path("site/users/<int:pk>/reset-link/", site_api.ResetLink.as_view(), name="reset-link"),
    path("join/<slug:token>/", invitations_api.Join.as_view(), name="join"),
    path("leagues/", leagues_api.LeagueList.as_view(), name="leagues"),
    path("leagues/<slug:slug>/", leagues_api.LeagueDetail.as_view(), name="league"),
    path("leagues/<slug:slug>/members/", members_api.MemberList.as_view(), name="members"),
    path("leagues/<slug:slug>/members/<int:pk>/", members_api.MemberDetail.as_view(), name="member"),
    path("leagues/<slug:slug>/claims/", members_api.ClaimList.as_view(), name="claims"),
    path("leagues/<slug:slug>/claims/<int:pk>/", members_api.ClaimDetail.as_view(), name="claim"),
    path("leagues/<slug:slug>/claims/<int:pk>/approve/", members_api.ClaimApproval.as_view(), name="approve-claim"),
    path("leagues/<slug:slug>/invitations/", invitations_api.InvitationList.as_view(), name="invitations"),
    path("leagues/<slug:slug>/invitations/<int:pk>/", invitations_api.InvitationDetail.as_view(), name="invitation"),
]
