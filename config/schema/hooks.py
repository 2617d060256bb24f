"""drf-spectacular's postprocessing hooks, which complete the finished schema."""

import json
from importlib.resources import files
from typing import Any

from config.schema.glossary import GLOSSARY

Document = dict[str, Any]
JSON = "application/json"


def describe_fields(result: Document, **kwargs: Any) -> Document:
    for component in result["components"]["schemas"].values():
        for name, field in component.get("properties", {}).items():
            if name in GLOSSARY and not field.get("description"):
                if "$ref" in field:  # OpenAPI 3.0 ignores whatever stands beside a reference.
                    field["allOf"] = [{"$ref": field.pop("$ref")}]
                field["description"] = GLOSSARY[name]
    return result


def operations_in(document: Document) -> dict[str, Document]:
    return {each["operationId"]: each for methods in document["paths"].values() for each in methods.values()}


def examples() -> list[Document]:
    """The calls of one invented league's week, in order. The replies' long lists are cut short."""
    return list(json.loads((files(__package__) / "examples.json").read_bytes()))


def add_examples(result: Document, **kwargs: Any) -> Document:
    operations = operations_in(result)
    for example in examples():
        operation, summary = operations[example["operation"]], example["summary"]
        bodies = {"request": operation.get("requestBody"), "reply": operation["responses"][str(example["status"])]}
        for part, body in bodies.items():
            if part in example:
                content = body["content"].get(JSON) or body["content"]["multipart/form-data"]
                content.setdefault("examples", {})[summary] = {"value": example[part]}
    return result
