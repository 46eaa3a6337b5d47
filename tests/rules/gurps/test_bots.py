"""A quick share of the fights of benchmarks/bot_fights.py."""

import pytest

from benchmarks.bot_fights import play
from fracas_rules.gurps import system
from fracas_rules.testing import Fight, play_out
from tests.rules.gurps.invariants import invariants


@pytest.mark.parametrize("seed", range(8))
def test_wild_bots_finish_a_fight_and_the_days_after_it(seed):
    fight = play(system, seed)
    fight.end()
    fight.pass_time(3 * 86_400)
    assert not any(f.state.effects or f.state.shock or f.state.grips for f in fight.fighters)


@pytest.mark.parametrize("preset", system.presets)
def test_the_suggested_moves_alone_finish_the_demo(preset):
    fight = Fight("gurps", preset=preset, seed=1)
    fight.enter(*system.demo("en"))
    play_out(fight, whimsy=0, max_actions=400, invariants=invariants())
    assert fight.view().fight.decided
