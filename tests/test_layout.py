"""A newcomer can find a thing from the names alone."""

import ast
from collections import Counter

from tests.referee import PROJECT

MODULES = [path for path in (PROJECT / "umpire").rglob("*.py") if not path.name.startswith("__")]


def type_names(path):
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            yield node.targets[0].id


def test_each_type_name_has_one_meaning():
    names = Counter(name for path in MODULES for name in type_names(path))
    public = [name for name in names if name[0].isupper() and not name.isupper()]
    assert [name for name in public if names[name] > 1] == []


def test_no_folder_holds_more_than_twenty_modules():
    folders = Counter(path.parent for path in MODULES)
    assert [folder for folder in folders if folders[folder] > 20] == []
