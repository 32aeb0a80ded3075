"""The short ways of writing a value, spelt out in the shape of its model."""

from typing import Any

from umpire.core.names import fold, same
from umpire.storage.scenarios.yaml_tree import Node, Pair

_KEYS_ALSO_WRITTEN = {
    "defense": "defence",
    "variable ending": "variable_end",
    "start time": "start",
}


def key_meant(written: str) -> str:
    return _KEYS_ALSO_WRITTEN.get(fold(written), written)


def spelt_out(node: Node, kind: Any) -> Node:
    """`kind` is the type that the node is to be read as."""
    fields = getattr(kind, "model_fields", {})
    if node.text is not None and "name" in fields and not _has_lost_a_space(node.text, fields):
        return Node(node.line, pairs=[Pair("name", node.line, node)])
    return node


def _has_lost_a_space(text: str, fields: dict[str, Any]) -> bool:
    """`- Mira` stands for `- name: Mira`, but `- name:Mira` is a slip."""
    key, colon, _ = text.partition(":")
    return bool(colon) and any(same(key, field) for field in fields)
