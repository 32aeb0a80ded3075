"""The floor: one typer command, one pydantic model and one rich panel."""

import typer
from pydantic import BaseModel
from rich.console import Console
from rich.panel import Panel


class Greeting(BaseModel):
    name: str


app = typer.Typer()


@app.command()
def greet(name: str = "referee"):
    Console().print(Panel(Greeting(name=name).name))


if __name__ == "__main__":
    app()
