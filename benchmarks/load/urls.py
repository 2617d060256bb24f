from django.urls import include, path

from config.urls import *  # noqa: F403 - the error handlers too
from config.urls import urlpatterns as site

urlpatterns = [path("bare/", include("benchmarks.site.bare")), *site]
