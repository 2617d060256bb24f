"""All that one caller can get out of a league: every call's reply, and whatever the pages link to."""

import io
import re
from collections import Counter
from functools import cache
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import parse_qs, urljoin, urlsplit
from zipfile import ZipFile

from django.conf import settings
from django.urls import Resolver404, resolve

from tests.guards.calls import call_and_follow, calls_in, path_of, send
from tests.guards.inputs import inputs
from tests.guards.table import IN, expected
from tests.guards.world import MEMBER, OWNER, SITE_ADMIN, VISITOR

LINKS = {"href", "src", "hx-get"}
FORM_TARGETS = {"action", "formaction", "hx-post"}
LINKS_OF_A_KIND = 2


class Form(NamedTuple):
    attributes: dict
    inputs: list

    @property
    def hidden(self):
        return [(each["name"], each.get("value", "")) for each in self.inputs if each.get("type") == "hidden"]


@cache
class Markup(HTMLParser):
    """`tags` holds each element's name and attributes, and `words` all that a reader sees or hears.

    A button that sends a version to an address of its own counts as a form, in place of the one around it.
    """

    def __init__(self, body):
        super().__init__()
        self.tags, self.forms, self.inputs, self.words = [], [], [], ""
        self.feed(body.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if tag == "form":
            self.forms.append(Form(dict(attrs), []))
            self.inputs = self.forms[-1].inputs
        elif tag in {"input", "select", "textarea"}:
            self.inputs.append(dict(attrs))
        elif ("name", "seen") in attrs and (action := dict(attrs).get("formaction")):
            self.forms = [form for form in self.forms if form.inputs is not self.inputs]
            self.forms.append(Form({"action": action}, [*self.inputs, dict(attrs, type="hidden")]))
        self.words += " ".join(["", *(text for name, text in attrs if name in {"placeholder", "aria-label", "title"})])

    def handle_data(self, data):
        self.words += f" {data}"

    def values(self, names):
        return [value for _, attributes in self.tags for name, value in attributes.items() if name in names]


def is_html(reply):
    return reply.get("Content-Type", "").startswith("text/html")


def files_in(reply, ending=""):
    if reply.get("Content-Type") != "application/zip":
        return [reply.body.decode(errors="replace")]
    archive = ZipFile(io.BytesIO(reply.body))
    return [archive.read(name).decode() for name in archive.namelist() if name.endswith(ending)]


def shown(reply):
    return re.sub(r'name="(csrfmiddlewaretoken|once)" value=".*?"|seen=\w{64}', "random", str(files_in(reply)))


def address_of(reply):
    return reply.wsgi_request.get_full_path()


def is_ours(address):
    return urlsplit(address).netloc in {"", "testserver"} and urlsplit(address).scheme in {"", "http"}


def route_of(address):
    try:
        return resolve(urlsplit(address).path)
    except Resolver404:
        return None


class Visit:
    """`answers` are those to the table's calls, `replies` where they lead, and `linked` those to links, by address."""

    def __init__(self, scene, caller):
        self.scene, self.caller = scene, caller
        self.answers, self.linked, self._seen = {}, {}, Counter()
        self.replies = [send(scene, caller, "GET", refused) for refused in ("/nowhere/", "/sign-up/")]
        for name, method, _ in calls_in(scene):
            if expected(scene.league, caller, name, method) != IN:
                continue
            self.answers[name, method], reply = call_and_follow(scene, caller, name, method)
            self.replies.append(reply)
            if method == "GET" and inputs(scene, name, method):
                self.replies.append(send(scene, caller, method, path_of(scene, name), follow=True))
        for reply in self.replies:
            if not reply.writes:  # What it made is undone, and its links are gone with it.
                self._follow_links(reply)

    @property
    def everything(self):
        return [*self.replies, *self.linked.values()]

    def _follow_links(self, reply):
        for link in Markup(reply.body).values(LINKS) if is_html(reply) else ():
            address = urljoin(address_of(reply), link).removeprefix("http://testserver").partition("#")[0]
            if (
                not link.startswith("#")
                and is_ours(address)
                and address not in self.linked
                and self._is_new_kind(address)
            ):
                self.linked[address] = send(self.scene, self.caller, "GET", address, follow=True)
                self._follow_links(self.linked[address])

    def _is_new_kind(self, address):
        if address.startswith(settings.STATIC_URL) or not (route := route_of(address)):
            return True
        if route.kwargs.get("slug", self.scene.league.slug) != self.scene.league.slug:
            return False
        kind = route.view_name, frozenset(parse_qs(urlsplit(address).query))
        self._seen[kind] += 1
        return self._seen[kind] <= LINKS_OF_A_KIND


visit = cache(Visit)


def posting_forms(scene):
    """Each form that the site's pages show, with the name of its route."""
    for caller in (VISITOR, MEMBER, OWNER, SITE_ADMIN):
        for reply in filter(is_html, visit(scene, caller).everything):
            for form in Markup(reply.body).forms:
                target = form.attributes.get("hx-post") or form.attributes.get("action", "")
                if "csrfmiddlewaretoken" in dict(form.hidden) or "hx-post" in form.attributes:
                    yield route_of(urljoin(address_of(reply), target)).view_name, form
