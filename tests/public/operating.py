"""Facts about what an operator meets: commands, their JSON, routes and metrics."""

import json
from http.client import HTTPConnection

import click
from click.testing import CliRunner
from prometheus_client.metrics import MetricWrapperBase

from fracas_server.cli import main
from tests.live import ROOT

ROUTES = ("/healthz", "/overlay", "/foundry/module.json", "/foundry/fracas.zip", "/sdk/index.js")
_PARTY, _BANDITS = (str(ROOT / f"examples/sides/{name}.toml") for name in ("party", "bandits"))
JSON_COMMANDS = {
    "injury": ["--damage", "5"],
    "odds gumshoe": ["4", "--health", "3"],
    "odds gurps": ["12"],
    "sheet": [_PARTY, str(ROOT / "examples/two-tasers.toml"), "no such file"],
    "simulate": ["--side", _PARTY, "--side", _BANDITS, "--fights", "1"],
}


def command_facts(command, path="command fracas"):
    yield path
    required = [parameter.opts[0] for parameter in command.params if parameter.required]
    yield f"{path} requires ({', '.join(required)})"
    arguments = [p for p in command.params if isinstance(p, click.Argument)]
    for parameter in command.params:
        if parameter in arguments:
            yield f"{path} takes {parameter.name.upper()} at {arguments.index(parameter) + 1}"
            continue
        value = "" if parameter.is_flag else " VALUE"
        for flag in (*parameter.opts, *parameter.secondary_opts):
            yield f"{path} takes {flag}{value}"
            yield from (
                f"{path} takes {flag} {one}" for one in getattr(parameter.type, "choices", ())
            )
        if parameter.envvar:
            yield f"{path} reads {parameter.envvar}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from command_facts(command.get_command(context, name), f"{path} {name}")


def output_facts():
    for command, arguments in JSON_COMMANDS.items():
        printed = CliRunner().invoke(main, [*command.split(), *arguments, "--json"]).stdout
        for line in printed.splitlines():
            yield from json_facts(f"json {command} ", json.loads(line))


def json_facts(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            is_a_users_word = key[0].isupper()
            yield from json_facts(f"{path}.{'*' if is_a_users_word else key}", inner)
    elif isinstance(value, list):
        yield f"{path} is a list"
        yield from (fact for inner in value for fact in json_facts(f"{path}[]", inner))
    elif value is None:
        yield path
    else:
        kind = {bool: "flag", str: "string", int: "number", float: "number"}[type(value)]
        yield f"{path} is a {kind}"


def server_facts(server):
    """Of a running `fracas demo --json`."""
    yield from json_facts("json demo ", server.demo)
    yield f"route /{server.demo['ws'].rpartition('/')[2]}"
    for route in ROUTES:
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request("GET", route)
        if connection.getresponse().status == 200:
            yield f"route {route}"
        connection.close()


def metric_facts(module):
    for metric in vars(module).values():
        if isinstance(metric, MetricWrapperBase):
            (family,) = metric.describe()
            yield f"metric {family.name} is a {family.type}"
            yield from (f"metric {family.name} by {label}" for label in metric._labelnames)
