"""The steps of an encounter and of time. Games give them meaning through hooks."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from fracas_protocol.views import Status
from fracas_rules.engine.draft import Draft
from fracas_rules.engine.phrases import duration
from fracas_rules.engine.refusals import guarded
from fracas_rules.engine.ruleset import Ruleset
from fracas_rules.engine.scene import Scene
from fracas_rules.engine.step import Step
from fracas_rules.engine.table import Bout, Encounter, Table


class EncounterStart(Step):
    """Everyone takes a place in the order. Steps that hooks push come before the first turn."""

    def resolve(self, scene: Scene[Any, Any]) -> None:
        draft = scene._draft
        bout = Bout(draft.table.seq + 1, draft.now)
        draft.change(encounter=Encounter(), bouts=(*draft.table.bouts, bout))
        scene.tell("core.encounter_start")
        scene.push(*(TakePlace(combatant.id) for combatant in scene.combatants))


class TakePlace(Step):
    """A combatant joins the order. One whose place has gone by waits for the next round."""

    who: str

    def resolve(self, scene: Scene[Any, Any]) -> None:
        draft = scene._draft
        system = draft.rules.system
        initiative = guarded(system.id, system.initiative, scene, scene[self.who])
        rank = (*guarded(system.id, _numbers, initiative), float(draft.chance.lot()))
        encounter = draft.encounter
        order = encounter.order
        place = next((i for i, key in enumerate(order) if encounter.ranks[key] < rank), len(order))
        gone_by = encounter.turn in order[place:]
        draft.change_encounter(
            order=(*order[:place], self.who, *order[place:]),
            ranks={**encounter.ranks, self.who: rank},
            acted=(*encounter.acted, self.who) if gone_by else encounter.acted,
        )


def _numbers(initiative: float | Sequence[float]) -> list[float]:
    return list(map(float, initiative if isinstance(initiative, Iterable) else [initiative]))


class Advance(Step):
    """The turn goes to the next in order."""

    def resolve(self, scene: Scene[Any, Any]) -> None:
        draft = scene._draft
        encounter = draft.encounter
        waiting = [key for key in encounter.order if key not in encounter.acted]
        if not (waiting and encounter.round):
            draft.change_encounter(round=encounter.round + 1, acted=())
            encounter, waiting = draft.encounter, list(encounter.order)
        who = encounter.up_next if encounter.up_next in waiting else waiting[0]
        if not scene.is_up(scene[who]):
            draft.change_encounter(acted=(*encounter.acted, who))
            scene.push(TurnSkipped(who))
            return
        # A turn is an exchange of its own: a new card in the log, and a new tap before any roll.
        draft.exchange = draft.chance.id()
        draft.change_flow(exchange=draft.exchange, tapped=(), modifiers={})
        hand_turn(draft, who)
        scene.push(TurnStart(who))


class TurnStart(Step):
    who: str

    def resolve(self, scene: Scene[Any, Any]) -> None:
        scene.tell("core.turn", actor=scene[self.who])


class TurnEnd(Step):
    who: str

    def resolve(self, scene: Scene[Any, Any]) -> None:
        """Nothing of its own."""


class TurnSkipped(Step):
    """In place of the start and the end of a turn, for a combatant who is out or dead."""

    who: str

    def resolve(self, scene: Scene[Any, Any]) -> None:
        """Nothing of its own."""


class EncounterEnd(Step):
    """Its hooks, and the steps that they push, still see the encounter."""

    def resolve(self, scene: Scene[Any, Any]) -> None:
        scene.tell("core.encounter_end")


class Disband(Step):
    """The last of an encounter, after all that its end has brought."""

    def resolve(self, scene: Scene[Any, Any]) -> None:
        draft = scene._draft
        *earlier, bout = draft.table.bouts
        draft.change(encounter=None, bouts=(*earlier, replace(bout, end=draft.table.seq + 1)))


class TimePasses(Step):
    seconds: int

    def resolve(self, scene: Scene[Any, Any]) -> None:
        scene._draft.change(clock=scene._draft.table.clock + self.seconds)
        scene.tell("core.time_passes", time=duration(self.seconds))


STEPS = (
    EncounterStart,
    TakePlace,
    Advance,
    TurnStart,
    TurnEnd,
    TurnSkipped,
    EncounterEnd,
    Disband,
    TimePasses,
)


def hand_turn(draft: Draft, who: str) -> None:
    """Moves the marker, and nothing else."""
    encounter = draft.encounter
    combatants = draft.table.combatants
    in_sight = [key for key in (who, encounter.turn) if key and not combatants[key].hidden]
    draft.change_encounter(
        turn=who,
        turn_over=False,
        up_next=None,
        acted=tuple(dict.fromkeys((*encounter.acted, who))),
        shown_turn=in_sight[0] if in_sight else encounter.shown_turn,
    )
    draft.change_combatant(who, ticket=draft.chance.id())
    if who in in_sight and encounter.shown_round != encounter.round:
        draft.change_encounter(shown_round=encounter.round)
        draft.tell("core.round", {"n": encounter.round})


def push_what_is_due(draft: Draft) -> bool:
    """With the stack empty: ends a turn that is spent, or starts the next. False if neither."""
    encounter = draft.table.encounter
    if encounter is None:
        return False

    def is_up(key: str) -> bool:
        return draft.rules.status(draft.table.combatants[key]) is Status.UP

    if encounter.turn and not encounter.turn_over:
        if not draft.table.flow.ending and is_up(encounter.turn):
            return False
        draft.change_encounter(turn_over=True)
        draft.push_steps(TurnEnd(encounter.turn))
        return True
    if not any(map(is_up, encounter.order)):
        return False
    draft.change_flow(ending=False)
    draft.push_steps(Advance())
    return True


def is_decided(table: Table, rules: Ruleset) -> bool:
    """Whether at most one side is left standing."""
    standing = None
    for combatant in table.combatants.values():
        if combatant.side != standing and rules.status(combatant) is Status.UP:
            if standing is not None:
                return False
            standing = combatant.side
    return True
