"""Models to and from JSON that has been checked already, with no schema to check it again.

The rules are most of a game's schema, and few commands change them. So they are checked when they
are first saved and whenever they differ from what was saved, and in between they come this way.
"""

from functools import cache
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)

_PLAIN = {str, int, float, bool, type(None)}
_NOTHING_ELSE = {"__pydantic_extra__": None, "__pydantic_private__": None}


@cache
def _fields_of(model: type[BaseModel]) -> dict[str, Any]:
    return {name: field.annotation for name, field in model.model_fields.items()}


def from_json(model: type[M], values: dict[str, Any]) -> M:
    """A LookupError says that a model's keys are not those that it has in this release."""
    fields = _fields_of(model)
    if values.keys() != fields.keys():
        raise LookupError(model)
    own = dict(values)
    for name, value in values.items():
        if type(value) not in _PLAIN:
            own[name] = _nested(fields[name], value)
    # As unpickling does it, since `model_construct` would take longer than validating.
    made = model.__new__(model)
    made.__setstate__({"__dict__": own, "__pydantic_fields_set__": set(own), **_NOTHING_ELSE})
    return made


def _nested(kind: Any, value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if not value and isinstance(value, list):
        return []
    if isinstance(kind, type):
        return from_json(kind, value) if isinstance(value, dict) else kind(*value)  # a named tuple
    origin, inner = get_origin(kind), get_args(kind)
    if origin is list:
        return [_nested(inner[0], each) for each in value]
    if origin is dict:
        return {inner[0](key): _nested(inner[1], each) for key, each in value.items()}
    return _nested(inner[0], value)  # it is annotated, or may be None


def to_json(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [each if type(each) in _PLAIN else to_json(each) for each in value]
    items = value.items() if isinstance(value, dict) else vars(value).items()
    return {str(key): each if type(each) in _PLAIN else to_json(each) for key, each in items}
