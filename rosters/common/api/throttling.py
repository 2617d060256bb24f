from typing import TYPE_CHECKING

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from rosters.common import limits

if TYPE_CHECKING:
    from rest_framework.views import APIView


class CallThrottle(BaseThrottle):
    """One budget for each token, each logged-in browser, and each visitor's address."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        if request.user.is_authenticated:
            self.seconds = limits.spend("api", f"{request.user.pk}:{getattr(request.auth, 'pk', '')}")
        else:
            self.seconds = limits.spend("visitor_draw", limits.visitor(request))
        return not self.seconds

    def wait(self) -> int:
        return self.seconds
