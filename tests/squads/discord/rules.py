"""What Discord accepts: the limits in its documentation and, where ../shared has it, its OpenAPI specification."""

import gzip
import json
import re
from functools import cache

from jsonschema import Draft202012Validator

from tests.shared_data import SHARED

SPECIFICATION = "data/discord/openapi.json.gz"
CALLBACK = "/interactions/1/token/callback"


@cache
def specification():
    return json.loads(gzip.decompress((SHARED / SPECIFICATION).read_bytes())) if SHARED.is_dir() else None


def specification_faults(method, path, body):
    if not (spec := specification()) or path == "/oauth2/token":  # It leaves that one to RFC 6749.
        return []
    known = [each for each in spec["paths"] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each), path)]
    operation = known and spec["paths"][min(known, key=lambda each: each.count("{"))].get(method.lower())
    if not operation:
        return [f"Discord has no {method} {path}"]
    if "requestBody" not in operation:
        return [f"{method} {path} takes no body"] if body else []
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator({**schema, "components": spec["components"]})
    return [f"{method} {path}: {error.message}" for error in validator.iter_errors(body)]


def message_faults(body):
    rows = [row["components"] for row in body.get("components", [])]
    ids = [each["custom_id"] for row in rows for each in row if "custom_id" in each]
    checks = {
        "is empty": body.get("content") or rows,
        "is too long": len(body.get("content", "").encode("utf-16-le")) <= 2 * 2000,
        "may ping anyone": body.get("allowed_mentions", {}).get("parse") == [],
        "has too many components": len(rows) <= 5 and all(0 < len(row) <= 5 for row in rows),
        "has a select that shares its row": all(len(row) == 1 or {each["type"] for each in row} == {2} for row in rows),
        "has a bad custom id": len(set(ids)) == len(ids) and all(0 < len(each) <= 100 for each in ids),
        "has a bad button": all(
            0 < len(each["label"]) <= 80 and ("url" in each) == (each["style"] == 5) != ("custom_id" in each)
            for row in rows
            for each in row
            if each["type"] == 2
        ),
    }
    return [f"The message {fault}: {body}" for fault, holds in checks.items() if not holds]


def request_faults(method, path, headers, body):
    faults = specification_faults(method, path, body)
    if not re.match(r"DiscordBot \(\S+, \S+\)", headers.get("User-Agent", "")):
        faults.append(f"{method} {path} does not name its sender")
    is_message = method in {"POST", "PATCH"} and path.startswith(("/channels/", "/webhooks/"))
    return faults + (message_faults(body) if is_message else [])


def callback_faults(interaction, callback):
    allowed = {4, 5} | ({6, 7} if "message" in interaction else set()) | ({9} if interaction["type"] != 5 else set())
    faults = specification_faults("POST", CALLBACK, callback)
    if callback["type"] not in allowed:
        faults.append(f"An interaction of type {interaction['type']} cannot be answered with {callback['type']}")
    return faults + (message_faults(callback["data"]) if callback["type"] in {4, 7} else [])
