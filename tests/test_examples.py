"""Fracas and the example plugins, installed as a stranger would, away from the checkout."""

import asyncio
import json
import os
import re
import runpy
import subprocess
import sys
import venv
from contextlib import contextmanager

import pytest

from fracas_client import Bot, Client
from fracas_protocol import actions
from fracas_rules import testing
from tests.live import ROOT

PATIENCE = 240
MANUAL = (ROOT / "docs/plugins.md").read_text(encoding="utf-8")


class Home:
    """A user's folder, with an empty virtual environment in it."""

    def __init__(self, folder):
        self.folder = folder
        venv.create(folder / "окружение")
        self.programs = folder / "окружение" / ("Scripts" if os.name == "nt" else "bin")
        self.env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(self, *command):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env={**self.env, "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def pip(self, *arguments):
        return self.run(sys.executable, "-m", "pip", "--python", self.programs.parent, *arguments)

    def git_url(self):
        """Of a scratch repository that holds the checkout as it is now, committed or not."""
        repository = self.folder.parent / "fracas.git"
        self.run("git", "init", "--bare", repository)
        git = ("git", "-C", ROOT, "--git-dir", repository, "--work-tree", ROOT)
        self.run(*git, "add", ".")
        settings = ("-c", "user.name=Test", "-c", "user.email=", "-c", "commit.gpgsign=false")
        self.run(*git, *settings, "commit", "--message", "Snapshot")
        return f"git+{repository.as_uri()}"

    def plugins(self):
        lines = self.run(self.programs / "fracas", "plugins").splitlines()
        return {key: kind for key, _, kind, *_ in map(str.split, lines)}

    @contextmanager
    def demo(self, *flags):
        where = ["--json", "--port", "0", "--data", self.folder / "мои столы"]
        command = [self.programs / "fracas", "demo", *flags, *where]
        with subprocess.Popen(
            command, cwd=self.folder, env=self.env, stdout=subprocess.PIPE
        ) as server:
            try:
                yield json.loads(server.stdout.readline())["links"]
            finally:
                server.kill()


async def watch_until_a_fight_ends(link):
    kinds = set()
    async with asyncio.timeout(PATIENCE), Client.from_link(link) as spectator:
        async for update in spectator.updates():
            kinds |= {event.kind for event in update.events}
            if {"d20.damage", "core.fight_end"} <= kinds:
                return


async def fight_with_bleeding(links):
    """Gives the kinds of event of the whole fight."""
    gm, player = Client.from_link(links["gm"]), Client.from_link(links["player"])
    async with asyncio.timeout(PATIENCE), gm, player, asyncio.TaskGroup() as tasks:
        await gm.act(actions.Configure(modules=("bleeding",)))
        # The dice are real here, so a cut is not left to them.
        cut = {"bleeding": {"turns": 3}}
        await gm.act(actions.EditCombatant(gm.view.fight.turn, data=cut))
        for key in gm.view.combatants:
            await gm.act(actions.Show(key, hidden=False))
        hero = tasks.create_task(Bot(player).play())
        await Bot(gm).play()
        hero.cancel()
        kinds, before = set(), sys.maxsize
        while events := (await gm.history(before)).events:
            kinds |= {event.kind for event in events}
            before = min(event.seq for event in events)
    return kinds


async def test_a_wheel_takes_both_examples_and_a_git_url_installs_too(tmp_path):
    """One story, since the installing is the slow part."""
    home = Home(tmp_path / "Мои игры")
    home.run(sys.executable, "-m", "build", "--wheel", "--outdir", ".", ROOT)
    examples = (ROOT / "examples" / name for name in ("d20", "bleeding"))
    home.pip("install", "--no-compile", *home.folder.glob("fracas-*.whl"), *examples)
    plugins = home.plugins()
    assert plugins == {
        **dict.fromkeys(["gurps", "gumshoe", "d20"], "system"),
        **dict.fromkeys(["gumshoe-stun", "bleeding"], "module"),
    }

    with home.demo("--system", "d20", "--autoplay", "0") as links:
        await watch_until_a_fight_ends(links["spectator"])
    with home.demo("--system", "gurps") as links:
        assert "bleeding.bleeds" in await fight_with_bleeding(links)

    home.pip("uninstall", "--yes", "fracas")
    home.pip("install", "--no-compile", home.git_url())
    assert home.plugins() == plugins


@pytest.mark.parametrize("name", ["fracas_bleeding.py", "pyproject.toml"])
def test_the_manual_shows_the_example_as_it_is(name):
    code = (ROOT / "examples/bleeding" / name).read_text(encoding="utf-8")
    assert code in re.findall(r"```\w+\n(.*?)```", MANUAL, re.DOTALL)


def test_the_manuals_test_is_the_start_of_the_examples():
    tests = (ROOT / "examples/bleeding/tests/test_bleeding.py").read_text(encoding="utf-8")
    assert tests.startswith(re.search(r"```python\n(import pytest.*?)```", MANUAL, re.DOTALL)[1])


def test_the_manuals_smallest_game_is_played_to_its_end_with_no_seed_of_its_own(tmp_path):
    source = tmp_path / "fracas_duel.py"
    code = re.search(r'```python\n("""A whole game.*?)```', MANUAL, re.DOTALL)[1]
    source.write_text(code, encoding="utf-8")
    system = runpy.run_path(source)["system"]
    fight = testing.Fight("duel", plugins=[system])
    fighters = fight.enter(*system.demo("en"))
    testing.play_out(fight)
    assert sorted(fighter.conditions for fighter in fighters) == [[], ["duel.beaten"]]
    assert testing.text_problems(system) == []
