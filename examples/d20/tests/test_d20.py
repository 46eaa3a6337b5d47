import pytest
from fracas_d20 import system

from fracas_rules.testing import Fight, play_out, text_problems

pytestmark = pytest.mark.fight("d20", plugins=[system])


def test_a_hit_that_is_not_parried_costs_hit_points(fight):
    knight = fight.add("Knight", pc=True, attack=5)
    goblin = fight.add("Goblin", hp=7, armour_class=13)
    fight.start(dice=[15, 3])
    fight.move(knight, "attack", target=goblin, dice=[8])
    assert fight.asked is goblin
    fight.answer(parry=True, dice=[15, 4])
    assert goblin.state.hp == 3
    assert fight.turn is goblin


def test_a_twenty_doubles_damage_and_cannot_be_parried(fight):
    knight = fight.add("Knight", pc=True)
    goblin = fight.add("Goblin", hp=7, armour_class=30)
    fight.start(dice=[15, 3])
    fight.move(knight, "attack", target=goblin, dice=[20, 4])
    assert goblin.conditions == ["d20.down"]


def test_a_player_is_not_told_the_odds_against_a_foe(fight):
    knight = fight.add("Knight", pc=True, armour_class=14)
    goblin = fight.add("Goblin", attack=3)
    fight.start(dice=[15, 3])
    assert fight.preview(knight, "attack").odds is None
    fight.next_turn()
    assert fight.preview(goblin, "attack").odds == 0.5


@pytest.mark.parametrize("seed", range(10))
def test_bots_finish_the_demo(seed):
    fight = Fight("d20", plugins=[system], seed=seed)
    fight.enter(*system.demo("en"))
    play_out(fight, seed=seed)
    assert fight.view().fight.decided


def test_no_text_is_missing():
    assert text_problems(system) == []
