"""Django's session engine and login backend, with the two look-ups that begin every page compiled."""

from datetime import datetime

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from rosters.compiled import compiled, first
from rosters.models import User


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = first(_live_session(self.session_key, timezone.now()))
        if session is None:
            self._session_key = None  # A visitor must not get to choose their own key.
        return session


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = first(_user(user_id))
        return user if user and self.user_can_authenticate(user) else None


@compiled
def _live_session(key: str | None, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).only("session_data")


@compiled
def _user(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk)
