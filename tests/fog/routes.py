"""Every route by which a player learns anything. A new one is added here, and nowhere else."""

from tests.serve.room import Stream, get, served

ROOM = "players"


def _flag(viewer):
    return "--players" if viewer == ROOM else f"--as '{viewer}'"


def _printed(command, width=80):
    return lambda ref, viewer: ref.panel(f"{command} {_flag(viewer)}", width)


def _written(command, name):
    def route(ref, viewer):
        answer, path = ref.type(f"{command} --out {name} {_flag(viewer)}"), ref.folder / name
        content = path.read_bytes()
        path.unlink()
        return answer, content

    return route


def _served(ref, viewer):
    with served(ref) as links, Stream(links[viewer]) as stream:
        page = get(links[viewer])
        assert page.status == 200
        return page, stream.next_view()


ROUTES = {
    "screen as JSON": _printed("--json screen"),
    "log as JSON": _printed("--json log"),
    "map as JSON": _printed("--json map"),
    "screen": _printed("screen"),
    "wide screen": _printed("screen", width=160),
    "map": _printed("map"),
    "log": _printed("log"),
    "end of the log": _printed("log --last 3"),
    "report": _printed("report"),
    "report as JSON": _printed("--json report"),
    "report in Markdown": _written("report", "story.md"),
    "report in HTML": _written("report", "story.html"),
    "kit": _written("print", "kit.html"),
    "page and its stream": _served,
}
WHOLE_VIEW = ["screen as JSON"]  # quick, and what most of the others are made from


def differences(one, other, viewer, routes=ROUTES):
    """The routes by which the viewer can tell the two referees' games apart."""
    return [name for name in routes if ROUTES[name](one, viewer) != ROUTES[name](other, viewer)]


def assert_alike(one, other, viewer, routes=ROUTES):
    for name in routes:
        first, second = (repr(ROUTES[name](ref, viewer)) for ref in (one, other))
        same = next((n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), 0)
        near = slice(max(0, same - 200), same + 200)
        assert first == second, f"{viewer}, by {name}:\n{first[near]}\n{second[near]}"
