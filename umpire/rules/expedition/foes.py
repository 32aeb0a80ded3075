"""What a party may fight."""

from umpire.core.model import Model, Positive


class FoeKind(Model):
    hits: Positive | None = None
