from django.utils import timezone
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, Throttled
from rest_framework.request import Request

from rosters.common import limits
from rosters.models import ApiToken, User


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        try:
            return super().authenticate(request)
        except AuthenticationFailed:
            if wait := limits.spend("bad_token", limits.visitor(request)):
                raise Throttled(wait) from None
            raise

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        try:
            token = ApiToken.objects.opened_by(key).select_related("user").get()
        except ApiToken.DoesNotExist:
            raise AuthenticationFailed("This token is unknown or was revoked.") from None
        if token.last_used_on != (today := timezone.now().date()):
            ApiToken.objects.filter(pk=token.pk).update(last_used_on=today)
        return token.user, token
