"""Models to and from JSON that has been checked already, with no schema to check it again.

The rules are most of a game's schema, and few commands change them. So they are checked when they
are first saved and whenever they differ from what was saved, and in between they come this way.
"""

from typing import Any, get_args, get_origin

from pydantic import BaseModel


def from_json(kind: Any, value: Any) -> Any:
    if not isinstance(value, dict | list):
        return value
    origin, inner = get_origin(kind), get_args(kind)
    if origin is list:
        return [from_json(inner[0], each) for each in value]
    if origin is dict and isinstance(value, dict):
        return {inner[0](key): from_json(inner[1], each) for key, each in value.items()}
    if origin is not None:  # it is annotated, or may be None
        return from_json(inner[0], value)
    if isinstance(value, list):  # a named tuple
        return kind(*value)
    fields = kind.model_fields
    return kind.model_construct(
        **{name: from_json(fields[name].annotation, each) for name, each in value.items()}
    )


def to_json(value: object) -> Any:
    if isinstance(value, BaseModel):
        value = vars(value)
    if isinstance(value, dict):
        return {str(key): to_json(each) for key, each in value.items()}
    return [to_json(each) for each in value] if isinstance(value, list | tuple) else value
