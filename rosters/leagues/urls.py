from django.urls import path

from rosters.leagues.api import invitations as invitations_api
from rosters.leagues.api import leagues as leagues_api
from rosters.leagues.api import members as members_api
from rosters.leagues.views import joining, leagues, members

pages = [
    path("join/<slug:token>/", joining.join, name="join"),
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
