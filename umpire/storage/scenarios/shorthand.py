"""The short ways of writing a value, spelt out in the shape of its model."""

from typing import Any, get_args, get_origin

from umpire.core.names import fold, same
from umpire.rules.steps import Consequence
from umpire.storage.scenarios.yaml_tree import Node, Pair

KEYS_ALSO_WRITTEN = {
    "defense": "defence",
    "variable ending": "variable_end",
    "start time": "start",
    "for": "lasts",
}


def key_meant(written: str) -> str:
    return KEYS_ALSO_WRITTEN.get(fold(written), written)


def spelt_out(node: Node, kind: Any) -> Node:
    """`kind` is the type that the node is to be read as."""
    if get_origin(kind) is list and get_args(kind)[0] is Consequence and node.pairs is not None:
        return Node(node.line, items=[node])
    if kind is Consequence and node.text is not None:  # `destroy`, `lose 1`, `mark shaken`
        key, _, value = node.text.partition(" ")
        return Node(node.line, pairs=[Pair(key, node.line, Node(node.line, value or "yes"))])
    fields = getattr(kind, "model_fields", {})
    if node.text is not None and "name" in fields and not _has_lost_a_space(node.text, fields):
        return Node(node.line, pairs=[Pair("name", node.line, node)])
    return node


def _has_lost_a_space(text: str, fields: dict[str, Any]) -> bool:
    """`- Mira` stands for `- name: Mira`, but `- name:Mira` is a slip."""
    key, colon, _ = text.partition(":")
    return bool(colon) and any(same(key, field) for field in fields)
