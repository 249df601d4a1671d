"""A Pydantic class as the JSON Schema that a server is sent. Pydantic checks the rest on arrival."""

import json
from functools import lru_cache

from pydantic import BaseModel

from core.model.messages import Schema

# Some servers refuse any other keyword, such as maxItems.
_KEPT = ("type", "enum")
_DEEPEST = 9
_MOST_CHARACTERS = 6000
# The punctuation that goes with each mention of a rule's name in a grammar.
_RULE_BYTES = 14
# Ollama crashes on a grammar over 32 KB.
_MOST_GRAMMAR_BYTES = 32_768
# A rule is defined, and used. An optional field's is used again, and has another for the fields that may follow it.
_MENTIONS, _MENTIONS_IF_OPTIONAL = 2, 6


class _Unenforceable(Exception):
    """The schema is recursive, or has an object with free keys."""


@lru_cache(maxsize=256)
def full_schema(shape: type[BaseModel]) -> Schema:
    return shape.model_json_schema()


@lru_cache(maxsize=256)
def strict_schema(shape: type[BaseModel]) -> Schema | None:
    """With every field required, as OpenAI enforces it. None if the class is too large or deep for that."""
    strict = _enforceable(shape, requires_all=True)
    return strict if len(json.dumps(strict)) <= _MOST_CHARACTERS else None


@lru_cache(maxsize=256)
def plain_schema(shape: type[BaseModel]) -> Schema | None:
    """With its optional fields, as local servers enforce it. None if the class is recursive."""
    return _enforceable(shape, requires_all=False)


def closed_object(properties: Schema, required: list[str] | None = None) -> Schema:
    required = list(properties) if required is None else required
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def shallow_schema(shape: type[BaseModel]) -> Schema:
    """A tool's own parameters, with any nested object left open. The prompt describes those."""
    schema = full_schema(shape)
    definitions = schema.get("$defs", {})
    schema = resolved(schema, definitions)
    properties = {name: _shallow(field, definitions) for name, field in schema["properties"].items()}
    return {"type": "object", "properties": properties, "required": schema.get("required", [])}


def compiles(schema: Schema) -> bool:
    """Whether a local server can turn it into a grammar."""
    return grammar_bytes(schema) <= _MOST_GRAMMAR_BYTES


def grammar_bytes(node: Schema, path: str = "") -> int:
    """A little over the size of llama.cpp's grammar for an inlined schema, whose rules are named by their paths."""
    children = {str(number): option for number, option in enumerate(alternatives(node))}
    children |= {"item": node["items"]} if "items" in node else node.get("properties", {})
    size = len(json.dumps(node.get("enum", "")))
    if children or "enum" in node:
        size += _MENTIONS * (len(path) + _RULE_BYTES)
    for name in node.get("properties", {}):
        mentions = _MENTIONS if name in node.get("required", []) else _MENTIONS_IF_OPTIONAL
        size += mentions * (len(f"{path}-{name}") + _RULE_BYTES)
    return size + sum(grammar_bytes(child, f"{path}-{name}") for name, child in children.items())


def resolved(node: Schema, definitions: Schema) -> Schema:
    return definitions[referenced_name(node)] if "$ref" in node else node


def referenced_name(node: Schema) -> str:
    return str(node["$ref"]).rsplit("/", 1)[1]


def alternatives(node: Schema) -> list[Schema]:
    return list(node.get("anyOf") or node.get("oneOf") or [])


def _enforceable(shape: type[BaseModel], requires_all: bool) -> Schema | None:
    schema = full_schema(shape)

    def inlined(node: Schema, depth: int) -> Schema:
        node = resolved(node, schema.get("$defs", {}))
        if depth > _DEEPEST:
            raise _Unenforceable
        if options := alternatives(node):
            return {"anyOf": [inlined(option, depth + 1) for option in options]}
        if "properties" in node:
            fields = {name: inlined(field, depth + 1) for name, field in node["properties"].items()}
            needed = [name for name, field in node["properties"].items() if "const" in field]
            return closed_object(
                fields, None if requires_all else list(dict.fromkeys(needed + node.get("required", [])))
            )
        if "items" in node:
            return {"type": "array", "items": inlined(node["items"], depth + 1)}
        if requires_all and node.get("type") in (None, "object", "array"):
            raise _Unenforceable
        choice = {"enum": [node["const"]]} if "const" in node else {}
        return {key: node[key] for key in _KEPT if key in node} | choice

    try:
        return inlined(schema, depth=0)
    except _Unenforceable:
        return None


def _shallow(node: Schema, definitions: Schema) -> Schema:
    node = resolved(node, definitions)
    if options := alternatives(node):
        distinct: list[Schema] = []
        for option in (_shallow(option, definitions) for option in options):
            if option not in distinct and option != {"type": "null"}:
                distinct.append(option)
        return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}
    if node.get("type") == "object":
        return {"type": "object", "additionalProperties": True}
    if node.get("type") == "array":
        return {"type": "array", "items": _shallow(node.get("items", {}), definitions)}
    return {key: node[key] for key in _KEPT if key in node}
