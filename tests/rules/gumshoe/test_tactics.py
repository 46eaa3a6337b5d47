import pytest

from fracas_protocol.actions import Assign
from fracas_rules.engine.autopilot import errand

pytestmark = pytest.mark.fight("gumshoe", seed=0)

PISTOL = {"name": "Pistol", "kind": "firearm", "damage": 1}
TASER = {"name": "Taser", "kind": "firearm", "damage": -1, "modules": {"gumshoe-stun": {}}}
SWORD = {"name": "Sword", "kind": "blade", "damage": 1}


def choice(fight, foe, weapons, **keys):
    abilities = {"Shooting": 9, "Scuffling": 9}
    bot = fight.add("Bot", side="bots", abilities=abilities, weapons=weapons, **keys)
    fight.add("Foe", health=10, **foe)
    fight.act(Assign(bot.id, bot=True))
    fight.start()
    move = errand(fight.referee.views(fight.table)).action
    return move.values or move.offer.rpartition(".")[2]


def test_it_spends_enough_to_be_sure_of_a_hit(fight):
    assert choice(fight, {"hit_threshold": 6}, [PISTOL])["spend"] == 5


def test_a_pcs_bot_spends_by_the_usual_hit_threshold_and_so_gives_none_away(fight):
    assert choice(fight, {"hit_threshold": 6}, [PISTOL], pc=True)["spend"] == 2


def test_a_pcs_bot_allows_for_the_cover_that_it_can_see(fight):
    assert choice(fight, {"state": {"cover": "full"}}, [PISTOL], pc=True)["spend"] == 3


def test_it_spends_nothing_on_a_lost_cause(fight):
    assert choice(fight, {"hit_threshold": 16}, [PISTOL])["spend"] == 0


def test_it_takes_a_blade_to_a_bulletproof_vest(fight):
    assert choice(fight, {"armour": "military"}, [PISTOL, SWORD])["weapon"] == "Sword"


@pytest.mark.parametrize(("foe", "weapon"), [({}, "Taser"), ({"unfeeling": True}, "Pistol")])
def test_it_stuns_whoever_can_be_stunned(fight, foe, weapon):
    assert choice(fight, foe, [PISTOL, TASER])["weapon"] == weapon


def test_it_reloads(fight):
    assert choice(fight, {}, [PISTOL], state={"gun": "empty"}) == "reload"
