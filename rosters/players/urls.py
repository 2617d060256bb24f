from django.urls import path

from rosters.players import api as rest
from rosters.players import views

pages = [
    path("leagues/<slug:slug>/ratings/retire/", views.retire, name="retire-ratings"),
    path("leagues/<slug:slug>/players/<int:pk>/ratings/", views.rating_history, name="rating-history"),
]
api = [
    path("leagues/<slug:slug>/ratings/", rest.RatingList.as_view(), name="ratings"),
    path("leagues/<slug:slug>/ratings/raters/", rest.RaterList.as_view(), name="raters"),
    path("leagues/<slug:slug>/ratings/retire/", rest.RatingsRetirement.as_view(), name="retire-ratings"),
    path("leagues/<slug:slug>/players/<int:pk>/ratings/", rest.RatingHistory.as_view(), name="rating-history"),
]
