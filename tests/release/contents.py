"""What a reply holds, in a form that JSON can keep and that two releases can be compared by."""

import csv
import json
from html.parser import HTMLParser
from io import BytesIO, StringIO
from zipfile import ZipFile


def contents(content_type, body):
    if content_type.endswith(".jsonl"):
        return [json.loads(line) for line in body.splitlines()]
    if "json" in content_type:
        return json.loads(body)
    if "csv" in content_type:
        return list(csv.DictReader(StringIO(body.decode("utf-8-sig"))))
    with ZipFile(BytesIO(body)) as archive:
        return {name: contents(name, archive.read(name)) for name in archive.namelist()}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts, self.links = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.links += [value for name, value in attrs if (tag, name) == ("a", "href") or name == "hx-get"]

    def handle_data(self, data):
        self.texts.append(data)

    @property
    def text(self):
        return " ".join(" ".join(self.texts).split())
