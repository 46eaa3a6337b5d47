import pytest

from fracas_protocol.actions import Assign
from fracas_rules.engine.autopilot import errand

pytestmark = pytest.mark.fight("gurps", seed=0)

SWORD = {"name": "Sword", "level": 14, "damage": "2d cut"}
BOW = {"name": "Bow", "level": 16, "damage": "1d imp", "range": "100/150", "shots": "1(2)"}


def bot(fight, *weapons, **keys):
    fighter = fight.add("Bot", basic_speed=9, weapons=list(weapons), side="bots", **keys)
    fight.act(Assign(fighter.id, bot=True))
    return fighter


def choice(fight):
    if fight.table.fight is None:
        fight.start()
    move = errand(fight.referee.views(fight.table)).action
    return move.offer.rpartition(".")[2], move.values


def test_it_goes_for_the_foe_that_it_can_hurt(fight):
    bot(fight, SWORD)
    fight.add("Knight", dr=12)
    page = fight.add("Page")
    assert choice(fight)[1]["target"] == page.id


@pytest.mark.parametrize(("dr", "stays"), [(3, True), (50, False)])
def test_it_keeps_to_its_foe_unless_that_is_hopeless(fight, dr, stays):
    knight = fight.add("Knight", dr=dr)
    fight.add("Page")
    bot(fight, SWORD, state={"foe": knight.id})
    assert (choice(fight)[1]["target"] == knight.id) is stays


def test_it_strikes_where_there_is_no_armour(fight):
    bot(fight, SWORD)
    fight.add("Knight", armour=[{"dr": 12, "covers": ["torso", "skull", "neck"]}])
    assert choice(fight)[1]["location"] == "right_leg"


def test_it_trades_spare_skill_for_a_foes_defence(fight):
    bot(fight, SWORD | {"level": 30})
    fight.add("Dancer", dodge=12)
    assert choice(fight)[1]["deceptive"] >= 5


def test_a_pcs_bot_does_not_show_what_armour_a_foe_wears(fight):
    bot(fight, SWORD, pc=True)
    fight.add("Knight", dr=12)
    fight.add("Page")
    assert choice(fight) == ("attack", {})


@pytest.mark.parametrize(
    ("weapon", "state", "move"),
    [
        (SWORD, {"posture": "lying"}, "change_posture"),
        (SWORD, {"gear": {"Sword": {"hold": "dropped"}}}, "ready"),
        (BOW, {"gear": {"Bow": {"hold": "ready", "shots": 0}}}, "ready"),
    ],
)
def test_it_stands_up_and_readies_and_reloads(fight, weapon, state, move):
    bot(fight, weapon, state=state)
    fight.add("Page")
    assert choice(fight)[0] == move
