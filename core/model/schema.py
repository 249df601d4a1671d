"""A Pydantic class as a strict JSON Schema for the server, and as a short description for the prompt."""

import json
from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]
_KEPT = ("type", "enum", "description", "minItems", "maxItems")


def strict_schema(shape: type[BaseModel]) -> Schema:
    """Only the keywords that every server accepts. Pydantic checks the rest on arrival."""
    schema = shape.model_json_schema()
    return _strict(schema, schema.get("$defs", {}))


def _strict(node: Schema, definitions: Schema) -> Schema:
    if "$ref" in node:
        return _strict(definitions[node["$ref"].rsplit("/", 1)[1]], definitions)
    strict = {key: node[key] for key in _KEPT if key in node}
    if "const" in node:
        strict["enum"] = [node["const"]]
    if options := node.get("anyOf") or node.get("oneOf"):
        strict["anyOf"] = [_strict(option, definitions) for option in options]
    if "items" in node:
        strict["items"] = _strict(node["items"], definitions)
    if "properties" in node:
        # A class's docstring is written for programmers.
        strict.pop("description", None)
        strict["properties"] = {name: _strict(field, definitions) for name, field in node["properties"].items()}
        strict |= {"required": list(node["properties"]), "additionalProperties": False}
    return strict


def describe(schema: Schema) -> str:
    """The shape in a TypeScript-like notation. Some servers enforce a schema without showing it to the model."""
    if "anyOf" in schema:
        shape = " | ".join(map(describe, schema["anyOf"]))
    elif "enum" in schema:
        shape = "|".join(json.dumps(value, ensure_ascii=False) for value in schema["enum"])
    elif "properties" in schema:
        shape = "{" + ", ".join(f'"{name}": {describe(field)}' for name, field in schema["properties"].items()) + "}"
    elif "items" in schema:
        shape = f"[{describe(schema['items'])}, ...]"
    else:
        shape = schema["type"]
    return f"{shape} /* {schema['description']} */" if "description" in schema else shape
