"""Facts about the JavaScript SDK and the Foundry module, read from their formatted source."""

import re

LOG_MEMBERS = {"events", "isUndone", "older"}
"""The rest of a client's `log` is for the client to call."""


def sdk_facts(read):
    """`read` gives the text of a file of the SDK."""
    for names, file in re.findall(r'export \{([^}]*)\} from "\./(.*?)"', read("index.js")):
        source = read(file)
        for name in re.findall(r"\w+", names):
            if found := re.search(
                rf"^export (?:function {name}|const {name} = )(\(.*)", source, re.M
            ):
                yield from callable_facts(f"javascript {name}", found[1])
            for member, rest in class_members(source, name):
                yield from callable_facts(f"javascript {name}.{member}", rest)
    for member, rest in class_members(read("log.js"), "Log"):
        if member in LOG_MEMBERS:
            yield from callable_facts(f"javascript Client.log.{member}", rest)
    for signal in re.findall(r'#emit\("(\w+)"', read("client.js")):
        yield f"javascript Client signals {signal}"


def class_members(source, name):
    body = re.search(rf"^export class {name}\b.*?^\}}", source, re.DOTALL | re.MULTILINE)
    if not body:
        return []
    declared = re.findall(r"^  (?:async |get |static )*(\w+)([(;].*| =)", body[0], re.MULTILINE)
    return declared + [(own, "") for own in re.findall(r"\bthis\.(\w+) = ", body[0])]


def callable_facts(path, rest):
    """`rest` is what follows its name, which for a function begins with the parameters."""
    yield path
    if rest.startswith("("):
        flat = re.sub(r"\{[^{}]*\}", "options", rest[1:].replace("()", "")).partition(")")[0]
        for place, name in enumerate(re.findall(r"(?:^|, )(\w+)", flat), 1):
            yield f"{path} takes {name} at {place}"


def foundry_facts(source):
    body = re.search(r"^export const api = .*?^\}", source, re.DOTALL | re.MULTILINE)[0]
    for name, rest in re.findall(r"^  (?:async |get )*(\w+)(?:: )?(.*)", body, re.MULTILINE):
        yield from callable_facts(f"foundry api.{name}", rest)
    yield from (f"foundry hook {hook}" for hook in re.findall(r'callAll\("(.*?)"', source))


def overlay_facts(source):
    parts = re.search(r"^export const PARTS = \[(.*?)\]", source, re.DOTALL | re.MULTILINE)[1]
    return (f"route /overlay shows {part}" for part in re.findall(r"\w+", parts))
