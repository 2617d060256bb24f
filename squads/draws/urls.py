from django.urls import URLPattern, path
from django.views.generic import RedirectView

pages = [path("", RedirectView.as_view(pattern_name="login"), name="home")]
api: list[URLPattern] = []
