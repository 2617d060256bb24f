from django.urls import path

from rosters.groups import api as rest
from rosters.groups import views

pages = [
    path("leagues/<slug:slug>/rosters/", views.show_rosters, name="rosters"),
    path("leagues/<slug:slug>/rosters/<int:pk>/", views.show_rosters, name="roster"),
    path("leagues/<slug:slug>/rosters/<int:pk>/players/", views.add_members, name="roster-players"),
    path("leagues/<slug:slug>/rosters/<int:pk>/delete/", views.delete_roster, name="delete-roster"),
    path("leagues/<slug:slug>/rosters/<int:pk>/export/", views.export_roster, name="export-roster"),
    path("leagues/<slug:slug>/rules/<int:pk>/delete/", views.delete_rule, name="delete-rule"),
]
api = [
    path("leagues/<slug:slug>/rosters/", rest.RosterList.as_view(), name="rosters"),
    path("leagues/<slug:slug>/rosters/<int:pk>/", rest.RosterDetail.as_view(), name="roster"),
    path("leagues/<slug:slug>/rosters/<int:pk>/export/", rest.RosterExport.as_view(), name="export-roster"),
    path("leagues/<slug:slug>/rules/", rest.RuleList.as_view(), name="rules"),
    path("leagues/<slug:slug>/rules/<int:pk>/", rest.RuleDetail.as_view(), name="rule"),
]
