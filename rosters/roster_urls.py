from django.urls import path

from rosters.api import ratings as ratings_api
from rosters.api import rosters as rosters_api
from rosters.api import rules as rules_api
from rosters.views import ratings, rosters, rules

LEAGUE = "leagues/<slug:slug>"

pages = [
    path(f"{LEAGUE}/rosters/", rosters.roster_list, name="rosters"),
    path(f"{LEAGUE}/rosters/preview/", rosters.preview_people, name="preview-people"),
    path(f"{LEAGUE}/rosters/<int:pk>/", rosters.roster_page, name="roster"),
    path(f"{LEAGUE}/rosters/<int:pk>/rename/", rosters.rename_roster, name="rename-roster"),
    path(f"{LEAGUE}/rosters/<int:pk>/players/", rosters.change_members, name="roster-players"),
    path(f"{LEAGUE}/rosters/<int:pk>/delete/", rosters.delete_roster, name="delete-roster"),
    path(f"{LEAGUE}/rosters/<int:pk>/export/", rosters.export_roster, name="export-roster"),
    path(f"{LEAGUE}/ratings/", ratings.rate, name="ratings"),
    path(f"{LEAGUE}/players/<int:pk>/ratings/", ratings.rating_history, name="rating-history"),
    path(f"{LEAGUE}/rules/", rules.rule_list, name="rules"),
    path(f"{LEAGUE}/rules/<int:pk>/delete/", rules.delete_rule, name="delete-rule"),
]
api = [
    path(f"{LEAGUE}/rosters/", rosters_api.RosterList.as_view(), name="rosters"),
    path(f"{LEAGUE}/rosters/<int:pk>/", rosters_api.RosterDetail.as_view(), name="roster"),
    path(f"{LEAGUE}/rosters/<int:pk>/export/", rosters_api.RosterExport.as_view(), name="export-roster"),
    path(f"{LEAGUE}/ratings/", ratings_api.RatingList.as_view(), name="ratings"),
    path(f"{LEAGUE}/players/<int:pk>/ratings/", ratings_api.RatingHistory.as_view(), name="rating-history"),
    path(f"{LEAGUE}/rules/", rules_api.RuleList.as_view(), name="rules"),
    path(f"{LEAGUE}/rules/<int:pk>/", rules_api.RuleDetail.as_view(), name="rule"),
]
