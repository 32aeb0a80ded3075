"""A club's own rules, as `umpire rules` tells them."""

from umpire.play.rulebook.entries import Chart, H, row, sentences
from umpire.rules.book import Rules

_LASTS = {"turn": "this turn", "activation": "until activated", "use": "one use", "ever": None}


def markers(rules: Rules) -> list[Chart]:
    rows = [
        row(
            H,
            name,
            ", ".join(each.in_words() + ["stacks"] * each.stacks) or None,
            _LASTS.get(each.lasts or "ever", each.lasts) or "until removed",
        )
        for name, each in rules.markers.items()
    ]
    if night := rules.night.in_words():
        rows.append(row(H, "(night)", ", ".join(night), "until dawn"))
    return [
        Chart(("Marker", "Does", "Lasts"), rows),
        sentences((H, "A marker that stacks counts once for each. Any other is renewed.")),
    ]
