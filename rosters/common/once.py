"""The promise "once": a form or call that is sent twice is done once, and gets the first reply again.

A form is known by its `{% once %}` field and all that it holds, and a call by its token and Idempotency-Key.
"""

import hashlib
import time
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, JsonResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rosters.common import limits
from rosters.common.links import is_from_another_site, redirect_back
from rosters.models import ApiToken, Submission
from rosters.tokens import digest

KEPT_FOR = timedelta(days=1)
DOUBLE_TAP = timedelta(minutes=1)
PATIENCE_SECONDS, POLL_SECONDS = 10, 0.05
UNFINISHED = "That was sent before, and has not finished. Wait a moment, then see whether it has been done."
FORM_TYPES = {"application/x-www-form-urlencoded", "multipart/form-data"}


class Reply(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes


@dataclass
class Attempt:
    """One sending. A reply may hold a login or a new token, so it is sealed with the sender's unstored `secret`."""

    secret: str
    fingerprint: str
    is_always_kept: bool = False
    has_written: bool = False

    @property
    def key(self) -> str:
        return salted_hmac("once.key", self.secret, algorithm="sha256").hexdigest()

    @property
    def seal(self) -> Fernet:
        return Fernet(urlsafe_b64encode(salted_hmac("once.seal", self.secret, algorithm="sha256").digest()))

    def earlier(self) -> Submission | None:
        """None if this is the first sending, which then holds the key. One that is under way is waited for."""
        forget_old()
        for _ in range(round(PATIENCE_SECONDS / POLL_SECONDS)):
            found, is_first = Submission.objects.get_or_create(pk=self.key, defaults={"fingerprint": self.fingerprint})
            if is_first:
                return None
            if found.sealed_reply:
                break
            time.sleep(POLL_SECONDS)
        return found

    def finish(self, response: HttpResponseBase) -> None:
        """What was refused, or changed nothing, may be tried again."""
        mine = Submission.objects.filter(pk=self.key)
        is_done = response.status_code < 400 and (self.has_written or self.is_always_kept)
        if not (is_done and isinstance(response, HttpResponse)):
            mine.delete()
            return
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        reply = Reply(response.status_code, dict(response.headers), cookies, response.content)
        mine.update(sealed_reply=self.seal.encrypt(zlib.compress(msgspec.msgpack.encode(reply))).decode())

    def unseal(self, earlier: Submission) -> Reply:
        return msgspec.msgpack.decode(zlib.decompress(self.seal.decrypt(earlier.sealed_reply)), type=Reply)


def forget_old() -> None:
    Submission.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def is_first(key: str) -> bool:
    """For a sender that numbers its own requests and needs no reply to a repeat. True once, in whichever process."""
    forget_old()
    return Submission.objects.get_or_create(pk=digest(key))[1]


class OnceMiddleware:
    """It stands outside the session's middleware, so that a repeated reply has the first one's cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST":
            return self.get_response(request)

        def note_writes(execute: Callable[..., Any], sql: str, *args: Any) -> Any:
            if (attempt := getattr(request, "attempt", None)) and sql.startswith(("INSERT", "UPDATE", "DELETE")):
                attempt.has_written = True
            return execute(sql, *args)

        with connection.execute_wrapper(note_writes):
            response = self.get_response(request)
        if attempt := getattr(request, "attempt", None):
            attempt.finish(response)
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.method != "POST":
            return None
        if not (attempt := call_attempt(request) if is_call(request) else form_attempt(request)):
            return None
        if earlier := attempt.earlier():
            return repeat(request, attempt, earlier)
        request.attempt = attempt  # type: ignore[attr-defined]
        return None


def is_call(request: HttpRequest) -> bool:
    return getattr(request.resolver_match, "namespace", "") == "api"


def form_attempt(request: HttpRequest) -> Attempt | None:
    # A repeat skips the CSRF check, since logging in with the first sending has changed the token.
    if "once" not in request.POST or is_from_another_site(request):
        return None
    return Attempt(content_digest(request), fingerprint="")


def call_attempt(request: HttpRequest) -> Attempt | None:
    if not (key := request.headers.get("Idempotency-Key")):
        return None
    token = request.headers.get("Authorization", "").rpartition(" ")[2]
    if token and not ApiToken.objects.opened_by(token).exists():
        return None
    sender = token or request.COOKIES.get(settings.SESSION_COOKIE_NAME) or limits.visitor(request)
    secret = f"{sender} {key}"
    fingerprint = salted_hmac(secret, content_digest(request), algorithm="sha256").hexdigest()
    # A visitor must not be able to fill the database with draws, which store nothing.
    return Attempt(secret, fingerprint, is_always_kept=bool(token))


def content_digest(request: HttpRequest) -> str:
    """The same for a repeat, whatever its multipart boundary and CSRF token."""
    content = hashlib.sha256(request.get_full_path().encode())
    if request.content_type not in FORM_TYPES:
        content.update(request.body)
    content.update(repr(sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")).encode())
    for upload in (each for _, uploads in request.FILES.lists() for each in uploads):
        content.update(hashlib.file_digest(upload.file, "sha256").digest())  # type: ignore[call-overload]
        upload.seek(0)
    return content.hexdigest()


def repeat(request: HttpRequest, attempt: Attempt, earlier: Submission) -> HttpResponse:
    if earlier.fingerprint != attempt.fingerprint:
        return JsonResponse({"detail": "This Idempotency-Key was used for a different request."}, status=422)
    if not earlier.sealed_reply:
        if is_call(request):
            return JsonResponse({"detail": UNFINISHED}, status=409)
        messages.warning(request, UNFINISHED)
        return redirect_back(request, "/")
    reply = attempt.unseal(earlier)
    is_redirect = reply.status == HttpResponseRedirect.status_code
    response = HttpResponseRedirect("") if is_redirect else HttpResponse(reply.body, status=reply.status)
    for name, value in reply.headers.items():
        response[name] = value
    if timezone.now() - earlier.created_at < DOUBLE_TAP:
        for cookie in reply.cookies:
            response.cookies.load(cookie)
    elif is_redirect:
        messages.info(request, "You had already sent that, so it was not done again.")
    return response
