"""Models to and from JSON that has been checked already, with no schema to check it again.

The rules are most of a game's schema, and few commands change them. So they are checked when they
are first saved and whenever they differ from what was saved, and in between they come this way.
"""

from functools import cache
from typing import Any, get_args, get_origin

from pydantic import BaseModel

_PLAIN = {str, int, float, bool, type(None)}


@cache
def _fields_of(model: type[BaseModel]) -> dict[str, Any]:
    return {name: field.annotation for name, field in model.model_fields.items()}


def from_json(kind: Any, value: Any) -> Any:
    """A LookupError says that a model's keys are not those that it has in this release."""
    if type(value) in _PLAIN:
        return value
    if isinstance(kind, type):
        return _model(kind, value) if issubclass(kind, BaseModel) else kind(*value)  # a named tuple
    origin, inner = get_origin(kind), get_args(kind)
    if origin is list:
        return [from_json(inner[0], each) for each in value]
    if origin is dict:
        return {inner[0](key): from_json(inner[1], each) for key, each in value.items()}
    return from_json(inner[0], value)  # it is annotated, or may be None


def _model(kind: type[BaseModel], values: dict[str, Any]) -> BaseModel:
    fields = _fields_of(kind)
    if values.keys() != fields.keys():
        raise LookupError(kind)
    nested = {
        name: from_json(fields[name], each)
        for name, each in values.items()
        if type(each) not in _PLAIN
    }
    # As unpickling does it: `model_construct` would take longer than validating.
    model = kind.__new__(kind)
    model.__setstate__(
        {
            "__dict__": values | nested,
            "__pydantic_fields_set__": set(values),
            "__pydantic_extra__": None,
            "__pydantic_private__": None,
        }
    )
    return model


def to_json(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [each if type(each) in _PLAIN else to_json(each) for each in value]
    items = value.items() if isinstance(value, dict) else vars(value).items()
    return {str(key): each if type(each) in _PLAIN else to_json(each) for key, each in items}
