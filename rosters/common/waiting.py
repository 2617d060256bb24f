"""A request that waits takes up a worker thread, so it waits briefly and is then asked to come back."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from rest_framework.exceptions import APIException

PATIENCE_SECONDS, BRIEF_SECONDS = 1.0, 0.3

# With the one that they wait for, these leave a thread of the four free for other leagues.
_patient_waiters = Semaphore(2)


class StillWorking(APIException):
    status_code = 503
    default_detail = "The league's figures are being worked out. Try again in a few seconds."
    wait = 2  # REST framework sends this as Retry-After.


@contextmanager
def holding(lock: "Lock | Semaphore", seconds: float = PATIENCE_SECONDS) -> Iterator[None]:
    if not (lock.acquire(blocking=False) or _wait_for(lock, max(0, seconds))):
        raise StillWorking
    try:
        yield
    finally:
        lock.release()


def _wait_for(lock: "Lock | Semaphore", seconds: float) -> bool:
    if not _patient_waiters.acquire(blocking=False):
        return lock.acquire(timeout=min(seconds, BRIEF_SECONDS))
    try:
        return lock.acquire(timeout=seconds)
    finally:
        _patient_waiters.release()


class StillWorkingMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, StillWorking):
            return None
        response = render(request, "still_working.html", status=error.status_code)
        response["Retry-After"] = error.wait
        if request.method == "GET":
            response["Refresh"] = error.wait
        return response
