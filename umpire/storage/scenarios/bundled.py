"""The scenarios that come with Umpire."""

import os
from pathlib import Path

from umpire.core.errors import Unknown
from umpire.core.names import choose, suggest

DEFAULT = "sandhill-wells"


def scenarios() -> dict[str, Path]:
    """They are inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[2]
    folder = (
        package / "scenarios" if (package / "scenarios").is_dir() else package.parent / "scenarios"
    )
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def locate(name: str | None) -> Path:
    """A file, with or without its ending, or else a bundled scenario."""
    bundled = scenarios()
    if name is None:
        return bundled[DEFAULT]
    for ending in ("", ".yaml", ".yml"):
        if os.path.isfile(path := os.path.expanduser(name + ending)):  # noqa: PTH111, PTH113 - never raise
            return Path(path)
    try:
        return bundled[choose(name, bundled, "scenario")]
    except Unknown:
        near = suggest(name, [*bundled, *(path.name for path in Path().glob("*.y*ml"))])
        raise Unknown(
            f'There is no file or bundled scenario called "{name}".',
            f"{near} `umpire scenarios` lists the bundled ones.".strip(),
        ) from None
