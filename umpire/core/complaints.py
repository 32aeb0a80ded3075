"""pydantic's errors, in Umpire's words."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from umpire.core.errors import UmpireError

M = TypeVar("M", bound=BaseModel)
_EXPECTED = {
    "int": ("a whole number", "Write digits only, like 4."),
    "float": ("a number", "Write one like 1.5."),
    "finite": ("a number", "Write one like 1.5."),
    "bool": ("yes or no", "Write yes or no."),
}


def called(place: tuple[str | int, ...]) -> str:
    return next((f"`{key}`" for key in reversed(place) if isinstance(key, str)), "The file")


def explain(error: ErrorDetails) -> tuple[str, str]:
    """A pydantic error as a message and a hint."""
    context, field = error.get("ctx", {}), called(error["loc"])
    if isinstance(cause := context.get("error"), UmpireError):
        return cause.message, cause.hint
    if error["type"] == "missing":
        return f"{field} is missing.", "Add it."
    if expected := _EXPECTED.get(error["type"].split("_")[0]):
        return f'{field} must be {expected[0]}, not "{error["input"]}".', expected[1]
    for bound, words in (
        ("ge", "at least"),
        ("le", "within the limit of"),
        ("min_length", "a list of at least"),
        ("max_length", "a list within the limit of"),
    ):
        if bound in context:
            return f"{field} must be {words} {context[bound]:,}.", "Change it."
    return f"{field}: {error['msg'].removeprefix('Value error, ')}.", "Change it."


def from_options(model: type[M], **given: object) -> M:
    """The same model, from a command's options. A None leaves the default."""
    try:
        return model.model_validate(
            {key: value for key, value in given.items() if value is not None}
        )
    except ValidationError as invalid:
        raise UmpireError(*explain(invalid.errors()[0])) from None
