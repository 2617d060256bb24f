from django.urls import path

from rosters.players import api as rest
from rosters.players import views

pages = [
    path("leagues/<slug:slug>/ratings/", views.rate, name="ratings"),
    path("leagues/<slug:slug>/players/<int:pk>/ratings/", views.rating_history, name="rating-history"),
]
api = [
    path("leagues/<slug:slug>/ratings/", rest.RatingList.as_view(), name="ratings"),
    path("leagues/<slug:slug>/players/<int:pk>/ratings/", rest.RatingHistory.as_view(), name="rating-history"),
]
