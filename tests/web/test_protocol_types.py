"""The JSDoc types of the JavaScript SDK name nothing that the protocol lacks."""

import re

import fracas_web
from fracas_protocol.schema import json_schema

SOURCE = (fracas_web.ROOT / "sdk/protocol.js").read_text(encoding="utf-8")
INNERMOST = re.compile(r"\{([^{}]*)\}")
STRUCTS = [one["properties"] for one in json_schema()["$defs"].values() if "properties" in one]


def shapes(source):
    """The `type`, if it has one, and the keys of each object type in the source."""
    while bodies := INNERMOST.findall(source):
        source = INNERMOST.sub("object", source)
        for body in bodies:
            tags = re.findall(r'"(\w+)"', "".join(re.findall(r"^type: ([^,]+)", body)))
            if keys := set(re.findall(r"(\w+)\??:", body)):
                yield from ((tag, keys) for tag in tags or [None])


def strangers(source):
    return [
        (tag, sorted(keys))
        for tag, keys in shapes(source)
        if not any(
            keys <= struct.keys() and (tag is None or struct["type"]["enum"] == [tag])
            for struct in STRUCTS
        )
    ]


def test_each_object_type_has_the_keys_of_a_struct_in_the_schema():
    assert len(list(shapes(SOURCE))) > 80
    assert strangers(SOURCE) == []


def test_a_renamed_key_or_type_is_noticed():
    drifted = SOURCE.replace("histogram:", "bars:").replace('"end_fight"', '"end_encounter"')
    assert strangers(drifted) == [("end_encounter", ["type"]), (None, ["bars", "mean", "median"])]
