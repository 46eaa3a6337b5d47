import json

import pytest
from click.testing import CliRunner

from fracas_server.cli import main
from tests.live import ROOT

PARTY, BANDITS = (str(ROOT / "examples/sides" / name) for name in ("party.toml", "bandits.toml"))


@pytest.fixture
def simulate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "guard.txt").write_text("Guard\nAbilities: Health 4, Shooting 6", encoding="utf-8")

    def run(*files, flags=""):
        sides = [word for file in files for word in ("--side", file)]
        return CliRunner().invoke(main, ["simulate", *sides, *flags.split()])

    return run


def test_the_example_gives_the_same_json_for_the_same_seed(simulate):
    first, again = (simulate(PARTY, BANDITS, flags="--fights 4 --seed 3 --json") for _ in range(2))
    forecast = json.loads(first.stdout)
    assert first.stdout == again.stdout
    assert [side["side"] for side in forecast["sides"]] == ["party", "bandits"]
    assert sum(side["wins"] for side in forecast["sides"]) + forecast["draws"] == 1
    assert (forecast["fights"], len(forecast["combatants"])) == (4, 10)


def test_a_sheet_fights_its_own_image_and_people_get_a_chart(simulate):
    report = simulate("guard.txt", "guard.txt", flags="--fights 21 --lang ru").stdout
    for words in ("21 бой", "guard 1", "guard 2", "Ничья", "#" * 40, "за 100 раундов"):
        assert words in report


@pytest.mark.parametrize(
    ("files", "flags", "cause"),
    [
        ([PARTY], "", "at least twice"),
        ([PARTY, "absent.toml"], "", "absent.toml"),
        ([PARTY, "guard.txt"], "", "GUMSHOE"),
        ([PARTY, BANDITS], "--preset gritty", "primer"),
        ([PARTY, BANDITS], "--module gumshoe-stun", "needs"),
        ([PARTY, BANDITS], "--fights 0", "--fights"),
    ],
)
def test_bad_input_names_its_cause(simulate, files, flags, cause):
    result = simulate(*files, flags=flags)
    assert result.exit_code in (1, 2)
    assert cause in result.stderr
