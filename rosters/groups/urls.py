from django.urls import path

from rosters.groups import api as rest
from rosters.groups.views import rosters, rules

pages = [
    path("leagues/<slug:slug>/rosters/", rosters.roster_list, name="rosters"),
    path("leagues/<slug:slug>/rosters/preview/", rosters.preview_people, name="preview-people"),
    path("leagues/<slug:slug>/rosters/<int:pk>/", rosters.roster_page, name="roster"),
    path("leagues/<slug:slug>/rosters/<int:pk>/rename/", rosters.rename_roster, name="rename-roster"),
    path("leagues/<slug:slug>/rosters/<int:pk>/players/", rosters.change_members, name="roster-players"),
    path("leagues/<slug:slug>/rosters/<int:pk>/delete/", rosters.delete_roster, name="delete-roster"),
    path("leagues/<slug:slug>/rosters/<int:pk>/export/", rosters.export_roster, name="export-roster"),
    path("leagues/<slug:slug>/rules/", rules.rule_list, name="rules"),
    path("leagues/<slug:slug>/rules/<int:pk>/delete/", rules.delete_rule, name="delete-rule"),
]
api = [
    path("leagues/<slug:slug>/rosters/", rest.RosterList.as_view(), name="rosters"),
    path("leagues/<slug:slug>/rosters/<int:pk>/", rest.RosterDetail.as_view(), name="roster"),
    path("leagues/<slug:slug>/rosters/<int:pk>/export/", rest.RosterExport.as_view(), name="export-roster"),
    path("leagues/<slug:slug>/rules/", rest.RuleList.as_view(), name="rules"),
    path("leagues/<slug:slug>/rules/<int:pk>/", rest.RuleDetail.as_view(), name="rule"),
]
