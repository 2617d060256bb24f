"""The front, before an application that holds its thread on /hold until the test lets it go."""

import asyncio
import json
import time
from io import BytesIO
from threading import Event, Timer

import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.db import connections
from django.http import FileResponse, HttpResponse

from config.server.front import Front
from rosters.accounts.services.api_tokens import create_token
from rosters.models import User

CROWD = 12  # more than there are threads
HEAVY = b"x" * 100_000
FOR_EVER = 600


class StillLoop(asyncio.SelectorEventLoop):
    """Its clock stands still, so nobody runs out of patience until the test lets time pass."""

    now = 0

    def time(self):
        return self.now


async def a_moment():
    await asyncio.to_thread(time.sleep, 0.001)


async def let_pass(seconds):
    await a_moment()
    asyncio.get_running_loop().now += seconds
    await a_moment()


class Application:
    def __init__(self):
        self.served, self.files, self.may_go_on = [], [], Event()

    def __call__(self, environ, start_response):
        self.served.append(environ)
        body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
        if environ["PATH_INFO"].endswith("/hold"):
            self.may_go_on.wait(FOR_EVER)
        self.files.append(BytesIO(body))
        start_response("200 OK", [("Set-Cookie", " a=1"), ("Set-Cookie", " b=2")])
        return FileResponse(self.files[-1]) if environ["PATH_INFO"] == "/file" else HttpResponse(body)


class Call:
    """A client's side of one request. It leaves the body open if `is_whole` is false."""

    def __init__(self, site, path, *chunks, method="POST", headers=None, query=b"", is_whole=True):
        self.incoming, self.sent, self.has_begun = asyncio.Queue(), [], asyncio.Event()
        for chunk in chunks:
            self.incoming.put_nowait({"type": "http.request", "body": chunk, "more_body": True})
        if is_whole:
            self.incoming.put_nowait({"type": "http.request"})
        pairs = [(name.lower().encode(), value.encode()) for name, value in (headers or {}).items()]
        scope = {"type": "http", "http_version": "1.1", "method": method, "path": path}
        self.task = asyncio.create_task(
            site(scope | {"query_string": query, "headers": pairs}, self.incoming.get, self.send)
        )

    async def send(self, message):
        self.sent.append(message)
        if "body" in message:
            self.has_begun.set()

    def hang_up(self):
        self.incoming.put_nowait({"type": "http.disconnect"})

    async def status(self):
        await self.task
        return self.sent[0]["status"]

    @property
    def headers(self):
        return {name.decode().lower(): value.decode() for name, value in self.sent[0]["headers"]}

    @property
    def body(self):
        return b"".join(message.get("body", b"") for message in self.sent)


@pytest.fixture
def application():
    application = Application()
    yield application
    application.may_go_on.set()


@pytest.fixture
def site(application):
    site = Front(application)
    yield site
    site.members.lane.threads.submit(connections.close_all).result()


@pytest.fixture
def run(application):
    """Runs the function that it decorates."""

    async def to_the_end(steps):
        watchdog = Timer(60, asyncio.get_running_loop().call_soon_threadsafe, [asyncio.current_task().cancel])
        watchdog.start()
        try:
            await steps()
        finally:
            application.may_go_on.set()
            await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()} | {asyncio.create_task(asyncio.sleep(0))})
            watchdog.cancel()

    with asyncio.Runner(loop_factory=StillLoop) as runner:
        yield lambda steps: runner.run(to_the_end(steps))


@pytest.fixture(params=["Cookie", "Authorization"])
def credentials(request, transactional_db, client, settings):
    """A member's headers, and a forgery of them."""
    user = User.objects.create_user("sam")
    if request.param == "Cookie":
        client.force_login(user)
        start, secret = f"{settings.SESSION_COOKIE_NAME}=", client.session.session_key
    else:
        start, secret = "Bearer ", create_token(user, "Test", can_write=True)[1]
    return {request.param: start + secret}, {request.param: start + secret[::-1]}


async def fill(site, lane, *chunks, path="/hold", crowd=CROWD, **options):
    served = site.application.served
    everyone, calls = len(served) + crowd, [Call(site, path, *chunks, **options) for _ in range(crowd)]
    while not lane.waiting or lane.waiting + len(served) < everyone:
        await a_moment()
    return calls


@pytest.mark.parametrize("path", ["/", "/file"])
def test_a_body_arrives_whole_and_so_does_its_reply(site, run, path):
    @run
    async def steps():
        call = Call(site, path, HEAVY, b"end", headers={"Transfer-Encoding": "chunked"})
        assert (await call.status(), call.body) == (200, HEAVY + b"end")
        assert call.sent[0]["headers"] == [(b"set-cookie", b"a=1"), (b"set-cookie", b"b=2")]
        assert [message["more_body"] for message in call.sent[1:]] == (len(call.sent) - 2) * [True] + [False]


def test_a_short_queue_is_served_in_the_end(site, application, run):
    @run
    async def steps():
        calls = await fill(site, site.visitor_lane)
        await let_pass(seconds=0.9)
        application.may_go_on.set()
        assert {await call.status() for call in calls} == {200}


@pytest.mark.parametrize(("crowd", "seconds"), [(CROWD, 1.1), (2 + 200, 0)], ids=["a long wait", "a long queue"])
def test_the_excess_is_told_when_to_retry_and_is_not_served(site, application, run, crowd, seconds):
    @run
    async def steps():
        await fill(site, site.visitor_lane, crowd=crowd)
        page, call = Call(site, "/login/"), Call(site, "/api/v1/me/")
        await let_pass(seconds)
        assert (await page.status(), await call.status()) == (503, 503)
        assert page.headers["retry-after"] == call.headers["retry-after"] == "2"
        assert page.headers["content-type"].startswith("text/html")
        assert json.loads(call.body)["detail"] in page.body.decode()

    assert {environ["PATH_INFO"] for environ in application.served} == {"/hold"}


def test_abandoned_requests_are_not_served(site, application, run):
    @run
    async def steps():
        await fill(site, site.visitor_lane)
        Call(site, "/whole").hang_up()
        Call(site, "/half", b"half", is_whole=False).hang_up()
        await a_moment()

    assert [environ["PATH_INFO"] for environ in application.served] == CROWD * ["/hold"]


def test_visitors_heavy_work_leaves_room_for_everyone_else(site, run, credentials):
    real, forged = credentials

    @run
    async def steps():
        await fill(site, site.heavy_visitor_lane, HEAVY, headers=forged)
        assert await Call(site, "/login/", b"username=sam").status() == 200
        await fill(site, site.visitor_lane, headers=forged)
        assert await Call(site, "/api/v1/draws/", HEAVY, headers=real).status() == 200
        await fill(site, site.member_lane, method="GET", headers=real)
        assert await Call(site, "/healthz").status() == 200


@pytest.mark.parametrize(("method", "path"), [("POST", "/hold"), ("GET", "/leagues/a/export/hold")])
def test_writes_and_exports_hold_up_no_page(site, run, credentials, method, path):
    @run
    async def steps():
        await fill(site, site.member_lane, method=method, path=path, headers=credentials[0])
        assert await Call(site, "/leagues/a/", method="GET", headers=credentials[0]).status() == 200


def test_stalled_bodies_hold_no_thread(site, run):
    @run
    async def steps():
        stalled = [Call(site, "/", b"half", is_whole=False) for _ in range(CROWD)]
        assert await Call(site, "/").status() == 200
        for call in stalled:
            call.hang_up()


def test_a_stalled_body_is_given_up_on(site, run):
    @run
    async def steps():
        call = Call(site, "/", b"half", is_whole=False)
        await let_pass(seconds=9)
        assert not call.sent
        await let_pass(seconds=2)
        assert (await call.status(), call.headers["connection"]) == (408, "close")


def test_clients_that_stop_reading_hold_no_thread_and_are_given_up_on(site, application, run):
    class DeafCall(Call):
        async def send(self, message):
            await super().send(message)
            if "body" in message:
                await asyncio.sleep(FOR_EVER)

    @run
    async def steps():
        calls = [DeafCall(site, "/file", HEAVY) for _ in range(CROWD)]
        for call in calls:
            await call.has_begun.wait()
        assert not any(file.closed for file in application.files)
        await let_pass(seconds=31)
        assert {await call.status() for call in calls} == {200}
        assert all(file.closed for file in application.files)


@pytest.mark.parametrize("is_declared", [True, False])
def test_an_oversized_body_is_refused_before_it_ends(site, run, settings, is_declared):
    size = settings.MAX_REQUEST_BYTES + 1
    chunk, headers = (b"", {"Content-Length": str(size)}) if is_declared else (bytes(size), {})

    @run
    async def steps():
        call = Call(site, "/api/v1/draws/", chunk, headers=headers, is_whole=False)
        assert (await call.status(), call.headers["connection"]) == (413, "close")
        assert json.loads(call.body) == {"detail": "A request may be 12 MB at most."}


def test_only_the_addresses_for_replays_take_more(site, run):
    @run
    async def steps():
        for path, limit in [("/api/v1/leagues/a/scoreboards/", 64), ("/api/v1/leagues/a/scoreboards/1/seats/", 12)]:
            call = Call(site, path, b"", headers={"Content-Length": str(2**30)}, is_whole=False)
            assert await call.status() == 413
            assert json.loads(call.body) == {"detail": f"A request may be {limit} MB at most."}


def test_odd_queries_and_headers_reach_django_safely(site, application, run):
    @run
    async def steps():
        headers = {"X-Forwarded-For": "192.0.2.1", "X_Forwarded_For": "203.0.113.9"}
        await Call(site, "/Å", query="q=Åsa%20B&r=+".encode(), headers=headers).task

    [environ] = application.served
    assert (environ["QUERY_STRING"], environ["HTTP_X_FORWARDED_FOR"]) == ("q=%C3%85sa%20B&r=+", "192.0.2.1")
    assert WSGIRequest(environ).path == "/Å"
