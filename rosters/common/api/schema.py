"""How the API describes itself: each call's id, summary, group and refusals."""

import re
from typing import Any

from django.urls import resolve
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

DETAIL = {"type": "object", "properties": {"detail": {"type": "string"}}, "required": ["detail"]}
REFUSALS = {
    "400": ("Bad input: each key names a field, and its value the cause.", {"type": "object"}),
    "401": ("The token is missing, unknown or revoked.", DETAIL),
    "403": ("The caller or the token may not do this.", DETAIL),
    "404": ("There is no such object or page, or the caller is not in the league.", DETAIL),
    "429": ("Too many calls; wait for Retry-After seconds.", DETAIL),
    "503": ("The database is away; wait for Retry-After seconds.", DETAIL),
}
BODY_REFUSALS = {
    "413": ("The body is too large.", DETAIL),
    "415": ("The body is not of a type that this call reads.", DETAIL),
}
WRITE_REFUSALS = {
    "409": ("A call with the same Idempotency-Key is still being handled.", DETAIL),
    "412": ("It has changed since the ETag in If-Match was read.", DETAIL),
    "422": ("The Idempotency-Key was used for a different request.", DETAIL),
}
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key", location="header", description="The same key within a day gets the first reply again."
)
IF_MATCH = OpenApiParameter(
    "If-Match", location="header", description="The ETag of a GET of this address: write only if nothing has changed."
)
VERBS = {"GET": "get", "PUT": "set", "PATCH": "update", "DELETE": "delete"}
# A call's group is the first part of its path, but for these.
GROUP_OF = {
    "calendar": "nights",
    "newcomers": "nights",
    "calibration": "standings",
    "consent": "honours",
    "seasons": "standings",
    "guests": "lineups",
    "lobby": "lineups",
    "riot-accounts": "syncs",
    "shares": "draws",
}


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            refusals = REFUSALS | (BODY_REFUSALS if "requestBody" in operation else {})
            refusals |= WRITE_REFUSALS if self.method != "GET" else {}
            for status, (description, body) in sorted(refusals.items()):
                reply = {"description": description, "content": {"application/json": {"schema": body}}}
                operation["responses"].setdefault(status, reply)
            if "summary" not in operation:
                summary, *rest = re.split(r"(?<=[.?])\s", operation.pop("description", ""), maxsplit=1)
                operation["summary"] = " ".join(summary.removesuffix(".").split())
                if rest:
                    operation["description"] = rest[0]
        return operation

    def get_override_parameters(self) -> list[Any]:
        if self.method == "POST":
            return [IDEMPOTENCY_KEY]
        return [IF_MATCH] if self.method != "GET" and hasattr(self.view, "get") else []

    def get_operation_id(self) -> str:
        """From the route's name: list_players, create_player, get_player, merge_player."""
        name = str(resolve(re.sub("{.*?}", "1", self.path)).url_name).replace("-", "_")
        if name.startswith(("export_", "import_", "paste_")):
            return name
        if self.method == "POST":
            return f"create_{name.removesuffix('s')}" if name.endswith("s") else name
        verb = "list" if super().get_operation_id().endswith("_list") else VERBS[self.method]
        return f"{verb}_{name}"

    def get_tags(self) -> list[str]:
        return [GROUP_OF.get(part, part) for part in super().get_tags()]


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "rosters.common.api.authentication.BearerAuthentication"
    name = "bearerAuth"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        description = "An API token from your account's page, or from `evensides create_token USERNAME`."
        return {"type": "http", "scheme": "bearer", "description": description}
