"""A trivial game on websockets. Usage: broadcast.py [--bare] PORT UPDATE_BYTES

It sends by `broadcast()` or, with `--bare`, by one write to each transport and no check at all:
the least that any server could do.
"""

import asyncio
import sys
from collections import defaultdict
from contextlib import suppress

import uvloop
from websockets import ConnectionClosed, Frame, Opcode
from websockets.asyncio.server import ServerConnection, broadcast, serve


def write_to_each(room: list[ServerConnection], update: str) -> None:
    data = Frame(Opcode.TEXT, update.encode()).serialize(mask=False)
    for connection in room:
        connection.transport.write(data)


async def main(port: int, update_bytes: int) -> None:
    send = write_to_each if "--bare" in sys.argv else broadcast
    rooms: defaultdict[str, list[ServerConnection]] = defaultdict(list)

    async def attend(connection: ServerConnection) -> None:
        room = rooms[connection.request.path if connection.request else ""]
        room.append(connection)
        with suppress(ConnectionClosed):
            await connection.send("welcome")
            async for blow in connection:
                send(room, str(blow).ljust(update_bytes, "."))

    async with serve(attend, "127.0.0.1", port, compression=None, backlog=1024):
        await asyncio.Future()


if __name__ == "__main__":
    uvloop.run(main(*map(int, sys.argv[-2:])))
