"""Where Discord sends every interaction."""

import time
from http import HTTPStatus

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import RawPostDataException
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from squads.discord.app.credentials import App, current_app
from squads.discord.app.deadline import respond
from squads.discord.app.interactions import Interaction

MAX_AGE_SECONDS = 300


@csrf_exempt
@login_not_required
@require_POST
def interactions(request: HttpRequest) -> HttpResponse:
    # The server's front says when the request came, since its time in the queue counts too.
    arrived_at = request.META.get("evensides.arrived_at", time.monotonic())
    app = current_app()
    if app is None or not is_signed(request, app):
        return JsonResponse(
            {"detail": "That is not signed by this site's Discord app."}, status=HTTPStatus.UNAUTHORIZED
        )
    try:
        interaction = msgspec.json.decode(request.body, type=Interaction, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        return JsonResponse({"detail": f"That is not an interaction: {error}"}, status=HTTPStatus.BAD_REQUEST)
    return JsonResponse(respond(app, interaction, arrived_at))


def is_signed(request: HttpRequest, app: App) -> bool:
    timestamp = request.headers.get("X-Signature-Timestamp", "")
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(app.public_key))
        key.verify(bytes.fromhex(request.headers.get("X-Signature-Ed25519", "")), timestamp.encode() + request.body)
        return abs(time.time() - float(timestamp)) <= MAX_AGE_SECONDS
    except (InvalidSignature, ValueError, RawPostDataException):  # The last is for a form, read already.
        return False
