from typing import Any

from drf_spectacular.openapi import AutoSchema

DETAIL = {"type": "object", "properties": {"detail": {"type": "string"}}, "required": ["detail"]}
REFUSALS = {
    "400": ("Bad input: each key names a field, and its value the cause.", {"type": "object"}),
    "401": ("The token is missing, unknown or revoked.", DETAIL),
    "403": ("The caller or the token may not do this.", DETAIL),
    "404": ("There is no such object, or the caller is not in the league.", DETAIL),
    "415": ("The body is not of a type that this call reads.", DETAIL),
    "429": ("Too many calls; wait for Retry-After seconds.", DETAIL),
}


class Schema(AutoSchema):
    """Adds the refusals that every call shares."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            for status, (description, body) in REFUSALS.items():
                reply = {"description": description, "content": {"application/json": {"schema": body}}}
                operation["responses"].setdefault(status, reply)
        return operation
