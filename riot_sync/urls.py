from django.urls import path

from riot_sync import api as rest
from riot_sync import views

pages = [
    path("leagues/<slug:slug>/sync/", views.sync, name="sync"),
    path("leagues/<slug:slug>/sync/progress/", views.sync_progress, name="sync-progress"),
    path("site/riot-key/", views.riot_key, name="riot-key"),
    path("site/riot-key/remove/", views.remove_riot_key, name="remove-riot-key"),
]

api = [
    path("leagues/<slug:slug>/syncs/", rest.SyncList.as_view(), name="syncs"),
    path("leagues/<slug:slug>/syncs/<int:pk>/", rest.SyncDetail.as_view(), name="sync"),
    path("leagues/<slug:slug>/riot-accounts/", rest.TrackedAccounts.as_view(), name="riot-accounts"),
    path("site/riot-key/", rest.RiotKeyView.as_view(), name="riot-key"),
]
