"""Models to and from JSON that has been checked already, with no schema to check it again.

The rules are most of a game's schema, and few commands change them. So they are checked when they
are first saved and whenever they differ from what was saved, and in between they come this way.
"""

from functools import cache
from typing import Any, NamedTuple, TypeVar, get_args, get_origin

from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)

_PLAIN = {str, int, float, bool, type(None)}
_NOTHING_ELSE = {"__pydantic_extra__": None, "__pydantic_private__": None}


class _Fields(NamedTuple):
    kinds: dict[str, Any]
    optional: set[str]  # None unless they are given, and so not saved when they are None


@cache
def _fields_of(model: type[BaseModel]) -> _Fields:
    fields = model.model_fields
    return _Fields(
        {name: field.annotation for name, field in fields.items()},
        {name for name, field in fields.items() if field.default is None},
    )


def from_json(model: type[M], values: dict[str, Any]) -> M:
    """A LookupError says that a model's keys are not those that it has in this release."""
    kinds, optional = _fields_of(model)
    if values.keys() | optional != kinds.keys():
        raise LookupError(model)
    own = dict.fromkeys(kinds)
    for name, value in values.items():
        own[name] = value if type(value) in _PLAIN else _nested(kinds[name], value)
    # As unpickling does it, since `model_construct` would take longer than validating.
    made = model.__new__(model)
    made.__setstate__({"__dict__": own, "__pydantic_fields_set__": set(values), **_NOTHING_ELSE})
    return made


def _nested(kind: Any, value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if value == []:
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
    if type(value) in _PLAIN:
        return value
    if isinstance(value, list | tuple):
        return [to_json(each) for each in value]
    if isinstance(value, dict):
        return {str(key): to_json(each) for key, each in value.items()}
    optional = _fields_of(value.__class__).optional
    return {
        name: to_json(each)
        for name, each in vars(value).items()
        if each is not None or name not in optional
    }
