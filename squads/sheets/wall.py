"""Teams on the wall: a page for a projector."""

from collections.abc import Sequence
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from squads.sheets.public import Group


def wall_page(
    request: HttpRequest,
    title: str,
    rounds: Sequence[Sequence[Group]],
    *,
    back: str,
    link: str = "",
    template: str = "squads/sheets/wall.html",
    **context: Any,
) -> HttpResponse:
    """One round shows at a time. `link` is the whole address for the QR code, and `back` is where Close leads."""
    code = segno.make_qr(link).svg_data_uri(light="white", border=3, omitsize=True) if link else ""
    return render(
        request, template, {"title": title, "rounds": rounds, "back": back, "link": link, "code": code} | context
    )
