"""`serve`: each player's own view, on his phone."""

from typing import Annotated

import typer
from typer import Option

from umpire.cli.options import invocation_of
from umpire.cli.viewing import latest_events
from umpire.play.state.knowledge import viewers
from umpire.play.views.view import view
from umpire.render.kit import Labelled, line


def serve(
    ctx: typer.Context,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any free one.")] = 0,
) -> None:
    """Put each player's own view on a phone. Ctrl-C ends it."""
    import socket

    import uvicorn
    from starlette.applications import Starlette
    from starlette.requests import Request
    from starlette.responses import PlainTextResponse
    from starlette.routing import Route

    from umpire.serve.links import fresh_token

    call = invocation_of(ctx)
    game = call.store.open().game
    every = {fresh_token(): viewer for viewer in viewers(game)}

    def page(request: Request) -> PlainTextResponse:
        if (viewer := every.get(request.path_params["token"])) is None:
            return PlainTextResponse("", 404)
        saved = call.store.open()
        seen = view(saved.game, viewer, latest_events(call.store, saved, viewer, 40))
        return PlainTextResponse("\n".join(f"{it.time} {it.text}" for it in seen.lines))

    with socket.create_server(("127.0.0.1", port)) as listener:
        site = f"http://127.0.0.1:{listener.getsockname()[1]}"
        links = [{"viewer": it.name, "url": f"{site}/{token}"} for token, it in every.items()]
        call.tell(game, {"links": links}, Labelled((it["viewer"], line(it["url"])) for it in links))
        app = Starlette(routes=[Route("/{token}", page)])
        uvicorn.Server(uvicorn.Config(app, log_level="critical")).run([listener])
