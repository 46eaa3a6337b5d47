"""docs/protocol.md is played against a real server, and every frame is held to the schema."""

import json
import re
from typing import get_args

import jsonschema

from fracas_protocol.actions import Action
from fracas_protocol.messages import ClientMessage, Code, ServerMessage
from fracas_protocol.schema import json_schema
from tests.live import ROOT, Wire

MANUAL = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
PLACEHOLDER = re.compile(r"<[a-z ]+>")


def bindings(shown, real, known):
    """The placeholders' values if `shown` is a shortened form of `real`, else None."""
    if isinstance(shown, str) and PLACEHOLDER.fullmatch(shown):
        return {**known, shown: real} if known.get(shown, real) == real else None
    if isinstance(shown, dict) and isinstance(real, dict):
        wanted, found = list(map(list, shown.items())), list(map(list, real.items()))
        return each_found(wanted, found, known, in_order=False)
    if isinstance(shown, list) and isinstance(real, list) and shown:
        return each_found(shown, real, known, in_order=True)
    return known if shown == real else None


def each_found(wanted, found, known, in_order):
    if not wanted:
        return known
    for place, candidate in enumerate(found[:1] if in_order else found):
        if (more := bindings(wanted[0], candidate, known)) is not None:
            rest = found[:place] + found[place + 1 :]
            if (done := each_found(wanted[1:], rest, more, in_order)) is not None:
                return done
    return None


async def test_the_examples_happen_as_shown(server):
    known = {"<host token>": server.start().host_token}
    validator = jsonschema.Draft202012Validator(json_schema())
    wires = {}
    lines = re.findall(r"^(\w+)([<>]) (\{.*)$", MANUAL, re.MULTILINE)
    assert len(lines) > 20
    for who, direction, frame in lines:
        if who not in wires:
            wires[who] = await Wire.open(server)
        if direction == ">":
            message = json.loads(PLACEHOLDER.sub(lambda name, known=known: known[name[0]], frame))
            assert validator.is_valid(message) == ('"dice": 3' not in frame)
            await wires[who].send(message)
            continue
        shown = json.loads(frame)
        key = {name: shown[name] for name in ("type", "id", "seq") if name in shown}
        real = await wires[who].receive(lambda message, key=key: key.items() <= message.items())
        known = bindings(shown, real, known)
        assert known is not None, f"{frame}\nis not a part of\n{real}"
    for wire in wires.values():
        for frame in wire.frames:
            validator.validate(json.loads(frame))
        await wire.close()


def test_every_message_action_and_code_is_in_the_manual():
    structs = [*get_args(Action), *get_args(ClientMessage), *get_args(ServerMessage)]
    names = [struct.__struct_config__.tag for struct in structs] + list(Code)
    assert [name for name in names if f"`{name}`" not in MANUAL] == []
