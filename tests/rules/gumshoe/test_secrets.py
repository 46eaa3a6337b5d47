import pytest

from fracas_protocol import actions
from fracas_rules.testing import Fight
from tests.rules.gumshoe.cast import (
    MAGNUM,
    PISTOL,
    field,
    figures,
    guard,
    investigator,
)

pytestmark = pytest.mark.fight("gumshoe")


def what_a_player_sees(threshold, health, armour, difficulty):
    """All forms, previews and events of one exchange of blows and one test."""
    fight = Fight("gumshoe")
    ann = investigator(fight, weapons=[PISTOL], abilities={"Medic": 6})
    guard(fight, hit_threshold=threshold, health=health, armour=armour)
    fight.start()
    seen = [fight.view(ann.seat), fight.preview(ann, "attack")]
    fight.move(ann, "attack", spend=3, dice=[3, 5])
    fight.next_turn()
    seen.append(fight.view(ann.seat))
    fight.move(None, "call_test", ability="Shooting", difficulty=difficulty)
    seen += [fight.prompt, fight.preview(spend=2)]
    fight.answer(spend=3, dice=[5])
    return [*seen, *fight.events(seat=ann.seat)]


def test_nothing_that_a_player_sees_depends_on_a_secret():
    assert what_a_player_sees(2, 8, "none", 2) == what_a_player_sees(6, 30, "military", 8)


def test_a_foes_spend_and_weapon_stay_secret(fight):
    ann, foe = investigator(fight), guard(fight, weapons=[MAGNUM])
    fight.start()
    fight.next_turn()
    fight.move(foe, "attack", spend=2, dice=[2, 3])
    assert figures(fight.event("hit", seat=ann.seat)) == []
    assert fight.word(fight.event("damage", seat=ann.seat)) == "Damage to Ann: ⟨3⟩. Health 10 → 6."


@pytest.mark.parametrize("move", ["attack", "charge"])
class TestAHiddenAttacker:
    @pytest.fixture
    def ann(self, fight, move):
        ann, foe = investigator(fight), guard(fight, weapons=[MAGNUM], hidden=True)
        fight.start()
        fight.next_turn()
        fight.move(foe, move)
        return ann

    def test_comes_into_sight_by_default_and_can_be_hit_back(self, fight, ann):
        assert fight.view(ann.seat).prompt is None
        fight.answer(dice=[6, 3])
        assert fight.word(fight.event("hit", seat=ann.seat)).startswith("Guard hits Ann")
        assert fight.offer(ann, "attack").suggested

    def test_is_felt_but_not_named_if_the_gm_says_so(self, fight, ann):
        fight.answer(entrance="unseen", dice=[6, 3])
        assert fight.word(fight.event("hit", seat=ann.seat)).startswith("someone unseen hits Ann")
        assert "Guard" not in str(fight.view(ann.seat))


@pytest.mark.fight(options={"show_difficulty": True})
class TestOpenDifficulties:
    def test_a_prompt_gives_the_chance_of_each_spend(self, fight):
        investigator(fight, abilities={"Athletics": 3})
        fight.move(None, "call_test", ability="Athletics", difficulty=5)
        odds = [option.odds for option in field(fight.prompt, "spend").options]
        assert odds == pytest.approx([2 / 6, 3 / 6, 4 / 6, 5 / 6])

    def test_so_does_an_attacks_preview(self, fight):
        ann = investigator(fight)
        guard(fight)
        fight.start()
        preview = fight.preview(ann, "attack", spend=0)
        assert preview.odds == pytest.approx(4 / 6)
        assert fight.word(preview.lines[1]) == "Chance by spend: 0: 66.7%, 1: 83.3%, 2: 100%"


class TestFleeingAmongTheHidden:
    def test_a_foe_neither_counts_nor_is_hit_by_a_hidden_ally_of_the_pcs(self, fight):
        ann, foe = investigator(fight), guard(fight)
        guard(fight, "Friend", side=ann.side, weapons=[MAGNUM], hidden=True)
        fight.act(actions.Show(foe.id, revealed=True))
        fight.start()
        fight.move(ann, "pass")
        fight.next_turn()
        fight.move(foe, "flee", dice=[1, 6])
        assert fight.event("is_caught", seat=ann.seat).args["needs"].value == 4
        assert fight.event("parting_blow").args["actor"].id == ann.id

    @pytest.mark.parametrize("block_escape", [False, True])
    def test_no_player_hears_of_a_hidden_foe_that_fails_to_flee(self, block_escape):
        fight = Fight("gumshoe", options={"block_escape": block_escape}, seed=1)
        ann, foe = investigator(fight, abilities={"Athletics": 6}), guard(fight, hidden=True)
        fight.start()
        fight.move(ann, "pass")
        heard = len(fight.events(seat=ann.seat))
        fight.move(foe, "flee", dice=[1])
        news = [event.kind for event in fight.events(seat=ann.seat)[heard:]]
        assert (news, fight.prompt, foe.state.fled) == (["core.round", "core.turn"], None, True)


@pytest.mark.parametrize(("helper", "spend"), [(investigator, "0"), (guard, "2")])
def test_the_preselected_spend_counts_help_unless_that_is_secret(fight, helper, spend):
    ann = investigator(fight, abilities={"Athletics": 6})
    team = [helper(fight, "Bob", abilities={"Athletics": 6})]
    fight.move(None, "team_test", way="cooperation", leader=ann, team=team, ability="Athletics")
    fight.answer(spend=3)
    assert field(fight.prompt, "spend").default == spend
