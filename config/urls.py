from django.urls import include, path
from drf_spectacular.views import SpectacularSwaggerSplitView

from config import views
from config.api import SchemaView, SiteStatus
from riot_sync import urls as riot_sync
from rosters import urls as rosters
from squads import urls as squads
from squads.lifecycle.urls import league_import

# The stock page has an inline style, which the security policy refuses.
api_docs = SpectacularSwaggerSplitView.as_view(url_name="api:schema", template_name="config/api_docs.html")

api = [
    path("schema/", SchemaView.as_view(), name="schema"),
    path("docs/", api_docs, name="docs"),
    path("site/status/", SiteStatus.as_view(), name="site-status"),
    league_import,
    *rosters.api,
    *riot_sync.api,
    *squads.api,
]

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("offline/", views.offline, name="offline"),
    path("site/status/", views.site_status, name="site-status"),
    path("api/v1/", include((api, "api"))),
    *rosters.pages,
    *riot_sync.pages,
    *squads.pages,
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
