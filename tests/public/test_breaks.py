"""Each sort of break takes a line away from the pin, and an addition takes none."""

from dataclasses import replace
from types import SimpleNamespace

import click
import msgspec
import pytest
from prometheus_client import Counter

from fracas_protocol.schema import json_schema
from fracas_rules import api, gumshoe, gurps
from tests.public import javascript, operating, python, wire
from tests.public.surface import foundry_api, pinned, read, sdk_file


def lost(before, after):
    before = set(before)
    assert before
    return before - set(after)


@pytest.mark.parametrize(
    "harm",
    [
        lambda defs: defs["Chat"]["properties"].pop("to"),
        lambda defs: defs["Chat"]["properties"]["text"].update(type="integer"),
        lambda defs: defs["Chat"]["properties"]["type"].update(enum=["say"]),
        lambda defs: defs["Chat"]["required"].append("to"),
        lambda defs: defs["Ack"]["required"].remove("seq"),
        lambda defs: defs["Roll"]["properties"]["secret"].update(default=True),
        lambda defs: defs["Code"]["enum"].remove("stale"),
        lambda defs: defs["ClientMessage"]["anyOf"].pop(),
    ],
    ids=["key", "type", "tag", "necessary", "optional", "default", "value", "message"],
)
def test_on_the_wire(harm):
    schema = json_schema()
    harm(schema["$defs"])
    assert lost(wire.wire_facts(json_schema()), wire.wire_facts(schema)) & pinned()


@pytest.mark.parametrize(
    "harm",
    [
        {"presets": {}},
        {"options": gumshoe.system.options},
        {"sheet": gumshoe.Sheet},
        {"steps": gurps.system.steps[1:]},
    ],
    ids=lambda harm: next(iter(harm)),
)
def test_in_what_users_type(harm):
    harmed = replace(gurps.system, **harm)
    assert lost(wire.plugin_facts(gurps.system), wire.plugin_facts(harmed)) & pinned()


@pytest.mark.parametrize(
    ("function", "breaks"),
    [
        (lambda a, b=0, c=0: None, False),
        (lambda a: None, True),
        (lambda a, b: None, True),
        (lambda a, c=0: None, True),
        (lambda a, c=0, b=0: None, True),
        (lambda a, *, b=0: None, True),
    ],
    ids=["added", "removed", "necessary", "renamed", "moved", "by name only"],
)
def test_in_a_functions_parameters(function, breaks):
    before = python.parameter_facts("f", lambda a, b=0: None)
    assert bool(lost(before, python.parameter_facts("f", function))) == breaks


def test_in_a_modules_names_and_members(monkeypatch):
    before = set(python.module_facts(api))
    monkeypatch.delattr(api.Scene, "foes")
    monkeypatch.setattr(api, "__all__", [name for name in api.__all__ if name != "Tool"])
    gone = {"python fracas_rules.api.Scene.foes", "python fracas_rules.api.Tool"}
    assert gone <= lost(before, python.module_facts(api)) & pinned()


@pytest.mark.parametrize(
    "fields",
    [["basic"], ["damage", "basic"], ["basic", "damage", "source"]],
    ids=["removed", "moved", "necessary"],
)
def test_in_a_games_names(fields, monkeypatch):
    monkeypatch.setattr(gurps, "Harm", msgspec.defstruct("Harm", fields))
    promise = "python fracas_rules.gurps.Harm(basic, damage)"
    assert promise in pinned() - set(python.game_facts(read("docs/plugins.md"), gurps))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("applyPatch }", "patchAt }"),
        ("async texts(", "async words("),
        ("preview(of, filling)", "preview(filling, of)"),
        ("isUndone(", "wasUndone("),
        ('"notice"', '"warning"'),
        ("this.code =", "this.why ="),
    ],
)
def test_in_javascript(old, new):
    harmed = javascript.sdk_facts(lambda name: sdk_file(name).replace(old, new))
    assert lost(javascript.sdk_facts(sdk_file), harmed) & pinned()


@pytest.mark.parametrize(
    ("old", "new"),
    [("  open:", "  show:"), ("move(token, kind", "move(kind, token"), ("fracas.view", "view")],
)
def test_in_the_foundry_module(old, new):
    harmed = javascript.foundry_facts(foundry_api().replace(old, new))
    assert lost(javascript.foundry_facts(foundry_api()), harmed) & pinned()


@pytest.mark.parametrize(
    ("harm", "breaks"),
    [
        ({"type": click.Choice("abc")}, False),
        ({"type": click.Choice("a")}, True),
        ({"param_decls": ["--sort"]}, True),
        ({"required": True}, True),
        ({"envvar": None}, True),
        ({"is_flag": True, "type": None}, True),
    ],
    ids=["added", "value", "renamed", "necessary", "variable", "flag"],
)
def test_in_a_command(harm, breaks):
    def facts(**settings):
        usual = {"param_decls": ["--kind"], "type": click.Choice("ab"), "envvar": "KIND"}
        return operating.command_facts(
            click.Command("c", params=[click.Option(**usual | settings)])
        )

    assert bool(lost(facts(), facts(**harm))) == breaks


@pytest.mark.parametrize("printed", [{}, {"sides": [{"won": 1}]}, {"sides": [{"wins": "1"}]}])
def test_in_json_output(printed):
    assert lost(
        operating.json_facts("", {"sides": [{"wins": 1}]}), operating.json_facts("", printed)
    )


@pytest.mark.parametrize("harm", [("rejected", "", ["code"]), ("rejects", "", ["why"])])
def test_in_a_metric(harm):
    def facts(*arguments):
        return operating.metric_facts(SimpleNamespace(one=Counter(*arguments, registry=None)))

    assert lost(facts("rejects", "", ["code"]), facts(*harm))
