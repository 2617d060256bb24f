"""The baseline's URLs: a view that does nothing, behind the site's own middleware and login."""

from django.http import HttpResponse
from django.urls import path

urlpatterns = [path("", lambda request: HttpResponse())]
