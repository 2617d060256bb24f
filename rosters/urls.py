from django.contrib.auth.views import LoginView
from django.urls import URLPattern, path

pages = [path("login/", LoginView.as_view(), name="login")]
api: list[URLPattern] = []
