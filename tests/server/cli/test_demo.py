"""`fracas demo`, `watch`, `plugins` and `schema`."""

import asyncio
import json
import signal
import subprocess
import sys

import jsonschema
import pytest
from click.testing import CliRunner

from fracas_server.cli import main
from tests.live import Wire, install_plugin

SYSTEMS = ["gurps", "gumshoe", "d20"]


async def seats_of(server):
    return [
        await Wire.open(server, server.demo["tokens"][r]) for r in ("gm", "player", "spectator")
    ]


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_fight_is_under_way_with_a_foe_hidden_and_waits_for_the_player(server, system):
    demo = server.start("demo", "--json", "--system", system).demo
    assert demo["ws"] == server.ws
    assert demo["links"] == {role: server.link(token) for role, token in demo["tokens"].items()}
    gm, player, spectator = await seats_of(server)
    assert len(gm.view["combatants"]) - 1 == len(spectator.view["combatants"])
    assert "prompt" in player.view or any(
        o["timing"] == "turn" for o in player.view["offers"].values()
    )


@pytest.mark.parametrize("system", SYSTEMS)
async def test_with_autoplay_bots_play_fight_after_fight(server, system):
    server.start("demo", "--json", "--system", system, "--autoplay", "0")
    spectator = await Wire.open(server, server.demo["tokens"]["spectator"])
    async with asyncio.timeout(120):
        await spectator.receive(lambda _: len(spectator.view["fights"]) >= 3)
    assert server.stop() == 0
    assert [entry for entry in server.logged() if entry["level"] in ("warning", "error")] == []


def test_an_unknown_game_lists_the_known_ones(tmp_path):
    result = CliRunner().invoke(main, ["demo", "--system", "chess", "--data", str(tmp_path)])
    assert result.exit_code == 2
    assert "choose one of gumshoe, gurps" in result.stderr


async def test_watch_shows_the_fight_live_and_keeps_names_as_text(server):
    gm, _, _ = await seats_of(server.start("demo", "--json", "--system", "d20"))
    link = server.demo["links"]["spectator"]
    watch = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "fracas_server", "watch", link, stdout=subprocess.PIPE
    )
    async with asyncio.timeout(30):
        await watch.stdout.readuntil(b"Knight's turn.")
        await gm.act("chat", text="[bold]Run[/bold]\x1b[2J!")
        await watch.stdout.readuntil(b"GM: [bold]Run[/bold] [2J!")
        watch.send_signal(signal.SIGINT)
        board = (await watch.communicate())[0].decode()
    assert (watch.returncode, "24/24" in board, "Lurker" in board) == (0, True, False)


def test_watch_says_what_is_wrong_with_a_link(shared_server):
    def complaint(link):
        return CliRunner().invoke(main, ["watch", link]).stderr

    assert "no token" in complaint(f"{shared_server.base}/")
    assert "wrong or has been revoked" in complaint(shared_server.link("guess"))


async def test_a_plugin_that_fails_to_load_is_reported_and_skipped(server):
    install_plugin(server.site, "broken", "no_such_module:system")
    command = [sys.executable, "-m", "fracas_server", "plugins"]
    listing = await asyncio.to_thread(subprocess.check_output, command, env=server.env, text=True)
    rows = {line.split()[0]: line for line in listing.splitlines()}
    assert "unusable  it failed to load: ModuleNotFoundError" in rows["broken"]
    assert "(for gumshoe; on by default)" in rows["gumshoe-stun"]
    assert "system" in rows["gurps"]
    assert [entry["plugin"] for entry in server.start().logged() if "plugin" in entry] == ["broken"]


async def test_a_plugin_that_raises_in_play_is_named_to_the_gm_and_harms_nothing(server):
    install_plugin(server.site, "jinx", "jinx:module")
    (server.site / "jinx.py").write_text(
        "from fracas_d20 import Pass\n"
        "from fracas_rules.api import Module, after\n"
        "module = Module(id='jinx', version='1', api='>=1', needs=['d20'], texts={'en': {}},\n"
        "    on_by_default=True, hooks=[after(Pass)(lambda scene, step: 1 / 0)])\n",
        encoding="utf-8",
    )
    gm, player, _ = await seats_of(server.start("demo", "--json", "--system", "d20"))
    reject = await player.attempt("move", offer=player.offer("d20.pass"))
    assert (reject["code"], "jinx" in reject["message"]) == ("rule_failed", True)
    notice = await gm.receive(lambda message: message["type"] == "notice")
    assert (
        notice["message"]
        == "The plugin jinx failed on an action: ZeroDivisionError: division by zero"
    )
    await player.act("move", offer=player.offer("d20.attack"))


def test_the_schema_is_a_json_schema():
    schema = json.loads(CliRunner().invoke(main, ["schema"]).stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    assert {"ClientMessage", "ServerMessage", "View"} <= schema["$defs"].keys()
