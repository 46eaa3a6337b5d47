import pytest

from fracas_rules.api import replace
from fracas_rules.gumshoe import system
from fracas_rules.testing import Fight, play_out
from tests.rules.gumshoe.cast import PISTOL
from tests.rules.gumshoe.invariants import invariants

pytestmark = pytest.mark.fight("gumshoe")

EVERY_OPTION = {
    "show_difficulty": True,
    "double_damage": True,
    "unforgiving": True,
    "block_escape": True,
    "use_tokens": True,
    "gumshoe-stun": {"soft_style": True},
}


@pytest.mark.parametrize("options", [{}, EVERY_OPTION], ids=["plain", "every option"])
@pytest.mark.parametrize("preset", system.presets)
@pytest.mark.parametrize("seed", range(3))
def test_bots_finish_a_fight_of_the_whole_roster(preset, options, seed):
    fight = Fight("gumshoe", preset=preset, options=options, seed=seed)
    entries = system.roster("ru" if seed % 2 else "en")
    fight.enter(*(replace(entry, state={"tokens": 2}) for entry in entries))
    fight.add("Passer-by", pc=True, weapons=[PISTOL], abilities={"Medic": 8})
    fight.move(None, "start_fight", opening=("even", "pcs_surprised", "foes_surprised")[seed])
    play_out(fight, seed=seed, whimsy=0.2 * (seed + 1), invariants=invariants())
    assert fight.view().fight.decided


@pytest.mark.parametrize("modules", [["gumshoe-stun"], []])
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_demo_opens_with_its_pcs_and_ends_with_its_hidden_foe(language, modules):
    fight = Fight("gumshoe", modules=modules, seed=7)
    fight.enter(*system.demo(language))
    fight.start()
    assert [(c.pc, c.hidden) for c in fight.order] == (
        [(True, False)] * 2 + [(False, False)] * 2 + [(False, True)]
    )
    play_out(fight, seed=7, whimsy=0, invariants=invariants())
    assert not any(fighter.hidden for fighter in fight.fighters)


def test_every_ready_weapon_can_be_carried(fight):
    weapons = system.parts["weapons"]("ru")
    assert len(fight.add("Ann", weapons=weapons).sheet.weapons) == len(weapons)
