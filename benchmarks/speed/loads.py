"""The loads. Each takes a started server, and gives its figures by name."""

import math
import random
import time
from collections.abc import Callable, Sequence
from http.client import HTTPConnection

import psutil

from benchmarks.speed.contender import PLAYERS, Contender, Table
from benchmarks.speed.ours import Fracas

Figures = dict[str, float]

_OPENING = 8
"""Actions at each table before measuring, so that it is play that is measured, not setting up."""


def stream(server: Contender) -> Figures:
    tables = server.tables(1, PLAYERS + 1000)
    _drive(server, tables, 1, lambda: 0.02)
    return _drive(server, tables, 8, lambda: 0.1)


def busy_tables(server: Contender, count: int = 200) -> Figures:
    tables = server.tables(count, PLAYERS)
    for _ in range(_OPENING):
        for table in tables:
            table.act()
        server.board.poll_until(lambda: all(table.is_settled for table in tables))
    return _drive(server, tables, 12, lambda: 0)


def one_table(server: Contender) -> Figures:
    tables = server.tables(1, PLAYERS)
    _drive(server, tables, 1, lambda: 0)
    return _drive(server, tables, 8, lambda: 0.004)


def crowd(server: Contender) -> Figures:
    """Actions come at random moments, so some arrive while the crowd is being written to."""
    (table,) = tables = server.tables(1, PLAYERS + 10_000)
    moments = random.Random(1)
    figures = _drive(server, tables, 60, lambda: moments.expovariate(2))
    watched = table.deliveries[PLAYERS - 1 :]
    return figures | {"updates missed": sum(max(watched) - got for got in watched)}


def idle(server: Contender) -> Figures:
    server.tables(1, 500)
    before = server.memory
    server.tables(1, 5000)
    return {"KiB per connection": (server.memory - before) / 5000 / 1024}


def long_history(server: Contender, records: int) -> Figures:
    (table,) = tables = server.tables(1, PLAYERS)
    for _ in range(records):
        table.act()
        server.board.poll_until(lambda: table.is_settled)
    return _drive(server, tables, 4, lambda: 0)


def start_up(server: Fracas) -> Figures:
    for _ in range(1000):
        server.create_table()
    server.stop()
    began = time.perf_counter()
    server.start()
    health = HTTPConnection("127.0.0.1", server.port)
    health.request("GET", "/healthz")
    if health.getresponse().status != 200:
        raise RuntimeError("the server is not healthy")
    return {"seconds": time.perf_counter() - began}


def _drive(
    server: Contender, tables: Sequence[Table], seconds: float, gap: Callable[[], float]
) -> Figures:
    """Each table acts `gap` after its last action began, once that one is settled."""
    board, now = server.board, time.perf_counter
    sent, due = dict.fromkeys(tables, 0.0), dict.fromkeys(tables, 0.0)
    waits: list[float] = []
    deliveries, size = (-total for total in _totals(tables))
    cpu, others, began = server.cpu_seconds, _others_cpu(server), now()
    board.busy_seconds = actions = 0
    while (moment := now()) < began + seconds:
        for table in tables:
            if table.is_settled and moment >= due[table]:
                if sent[table] and table.last_delivery > sent[table]:
                    waits.append(table.last_delivery - sent[table])
                sent[table] = now()
                due[table] = sent[table] + gap()
                table.act()
                actions += 1
                board.busy_seconds += now() - sent[table]
        board.poll()
    board.poll_until(lambda: all(table.is_settled for table in tables))
    elapsed, ended = now() - began, now()
    board.poll_until(lambda: now() > ended + 0.3)
    cpu = server.cpu_seconds - cpu
    deliveries, size = deliveries + _totals(tables)[0], size + _totals(tables)[1]
    return {
        "µs per delivery": cpu / deliveries * 1e6,
        "µs per action": cpu / actions * 1e6,
        "p99 ms": sorted(waits)[len(waits) * 99 // 100] * 1e3 if waits else math.nan,
        "actions a second": actions / elapsed,
        "bytes per update": size / deliveries,
        "server busy": cpu / elapsed,
        "load busy": board.busy_seconds / elapsed,
        "others busy": max(0, _others_cpu(server) - others) / elapsed,
    }


def _totals(tables: Sequence[Table]) -> tuple[int, int]:
    return sum(sum(table.deliveries) for table in tables), sum(table.bytes for table in tables)


def _others_cpu(server: Contender) -> float:
    """What the rest of the machine has used. Wall times mean little when it is not near zero."""
    machine = psutil.cpu_times()
    return float(
        machine.user + machine.nice + machine.system - server.cpu_seconds - time.process_time()
    )
