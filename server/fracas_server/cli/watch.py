"""`fracas watch`: a fight, live in the terminal."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import click
from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text as Styled
from websockets import WebSocketException

from fracas_client import Client, Rejection
from fracas_protocol.events import Event
from fracas_protocol.texts import Text
from fracas_protocol.views import Band, CombatantView, Role, Status, View
from fracas_protocol.wording import Wording
from fracas_server.cli.options import (
    language_option,
)

_BANDS = {Band.UNHURT: "green", Band.HURT: "yellow", Band.WOUNDED: "red", Band.CRITICAL: "bold red"}
_EVENTS = {"core.round": "bold", "core.turn": "dim"}


@click.command()
@click.argument("link")
@language_option
def watch(link: str, language: str) -> None:
    """Show a fight live, as the seat behind LINK sees it."""
    try:
        client = Client.from_link(link)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="LINK") from None
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_watch(client, language))
    except Rejection as rejected:
        raise click.ClickException(str(rejected)) from None
    except (OSError, WebSocketException) as error:
        raise click.ClickException(f"Cannot reach the server: {error}") from None


async def _watch(client: Client, language: str) -> None:
    # Everything is printed as Styled, so that brackets in a name are never read as markup.
    console = Console(highlight=False)
    async with client:
        if client.role is Role.HOST:
            raise click.ClickException("That is the host's link. Use a link to a table.")
        word = await client.wording(language)
        with Live(console=console, auto_refresh=False) as live:
            _print(console, word, client.backlog)
            async for update in client.updates():
                _print(console, word, update.events)
                live.update(_board(word, client.view, update.connected), refresh=True)


def _print(console: Console, word: Wording, events: Iterable[Event]) -> None:
    for event in events:
        console.print(Styled(word(event.text), _EVENTS.get(event.kind, "")))


def _board(word: Wording, view: View, connected: bool) -> Table:
    fight = view.fight
    title = [word(view.table.name)]
    if fight and fight.round:
        title.append(word(Text("core.round", {"n": fight.round})))
    if not connected:
        title.append(word(Text("core.offline")))
    board = Table(title=Styled(" · ".join(title)), show_header=False, expand=True)
    for key in dict.fromkeys([*(fight.order if fight else ()), *view.combatants]):
        is_asked = view.waiting is not None and view.waiting.combatant == key
        marker = "?" if is_asked else ">" if fight and fight.turn == key else ""
        combatant = view.combatants[key]
        style = None if combatant.status is Status.UP else "dim"
        board.add_row(Styled(marker, "bold"), *_cells(word, combatant), style=style)
    return board


def _cells(word: Wording, c: CombatantView) -> list[Styled]:
    gauges = "  ".join(f"{word(gauge.label)} {gauge.value}/{gauge.max}" for gauge in c.gauges[:2])
    return [
        Styled(word(c.name), "bold cyan" if c.pc else "bold"),
        Styled(gauges or word(Text(f"core.band.{c.band}")), _BANDS[c.band]),
        Styled(", ".join(map(word, c.conditions))),
    ]
