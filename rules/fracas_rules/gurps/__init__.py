"""GURPS, fourth edition. The manual says what modules may use of the names in `__all__`."""

from fracas_rules import api
from fracas_rules.gurps import look, readers, starter, tactics, turns
from fracas_rules.gurps.aim import Aim
from fracas_rules.gurps.attacks import AllOutAttack, Assault, Attack, ExtraAttack, MoveAndAttack
from fracas_rules.gurps.blows import Hit
from fracas_rules.gurps.called_rolls import CallRoll, QuickContest, Roll, RollAbility
from fracas_rules.gurps.collapse import DeathCheck, StayConscious, lose_hp
from fracas_rules.gurps.damage import JudgeHit, RollDamage
from fracas_rules.gurps.defend import CutLimb, Defend, Seize
from fracas_rules.gurps.effects import Afflict, Effect
from fracas_rules.gurps.fatigue import PushOn
from fracas_rules.gurps.feint import Evaluate, Feint, RollFeint
from fracas_rules.gurps.first_aid import FinishAid, FirstAid
from fracas_rules.gurps.fumbles import CriticalMiss
from fracas_rules.gurps.gear import starting_gear
from fracas_rules.gurps.grappling import BreakFree, BreakGrip, Grapple, Wrestle
from fracas_rules.gurps.injury import Injure, KeepFocus
from fracas_rules.gurps.magic import Cast, Concentrate, RollSpell
from fracas_rules.gurps.maneuver import DoNothing, Maneuver
from fracas_rules.gurps.movement import AllOutDefence, ChangePosture, Move
from fracas_rules.gurps.notation import Damage, DamageType
from fracas_rules.gurps.options import PRESETS, Options
from fracas_rules.gurps.ready import Ready
from fracas_rules.gurps.recovery import AssessCrippling, Rest
from fracas_rules.gurps.rolls import Tag
from fracas_rules.gurps.sheet import Sheet
from fracas_rules.gurps.state import Fighter as Combatant
from fracas_rules.gurps.state import Scene, State
from fracas_rules.gurps.strike import Engage, Strike, StrikeFirst
from fracas_rules.gurps.stun import KeepFooting, Knockdown, ShakeOffStun
from fracas_rules.gurps.surprise import Ambush
from fracas_rules.gurps.texts import TEXTS
from fracas_rules.gurps.wait import (
    Wait,
    WaitedAllOutAttack,
    WaitedAttack,
    WaitedFeint,
    WaitedReady,
)
from fracas_rules.gurps.weapons import Weapon
from fracas_rules.gurps.wounds import Harm

__all__ = [
    "Assault",
    "Combatant",
    "Damage",
    "DamageType",
    "DeathCheck",
    "Defend",
    "Harm",
    "Hit",
    "Injure",
    "Knockdown",
    "Maneuver",
    "Options",
    "RollDamage",
    "Scene",
    "Sheet",
    "State",
    "Strike",
    "Tag",
    "Weapon",
    "lose_hp",
    "system",
]

_OFFERED = (
    *(WaitedAttack, WaitedAllOutAttack, WaitedFeint, WaitedReady),
    *(Attack, Wrestle, BreakFree, Aim, Cast, Ready, AllOutAttack, AllOutDefence, Move),
    *(MoveAndAttack, Feint, Evaluate, Grapple, ChangePosture, Wait, Concentrate, DoNothing),
    *(FirstAid, Roll, Effect, CallRoll, QuickContest, Ambush),
)
_PUSHED = (
    *(Engage, StrikeFirst, Strike, ExtraAttack, RollFeint, Defend, CutLimb, CriticalMiss),
    *(RollDamage, JudgeHit, Injure, KeepFooting, DeathCheck, Knockdown, KeepFocus),
    *(Seize, BreakGrip, RollSpell, RollAbility, Afflict),
    *(StayConscious, PushOn, turns.LoseTurn, ShakeOffStun, AssessCrippling, Rest, FinishAid),
)

system = api.System(
    id="gurps",
    version="1.0",
    api=">=1,<2",
    texts={language: {**own, **readers.TEXTS[language]} for language, own in TEXTS.items()},
    steps=(*_OFFERED, *_PUSHED),
    hooks=(
        turns.start_turn,
        turns.end_turn,
        turns.skip_turn,
        turns.end_fight,
        turns.pass_time,
        look.conditions,
    ),
    options=Options,
    presets=PRESETS,
    sheet=Sheet,
    state=State,
    fresh=lambda sheet: State(sheet.max_hp, sheet.max_fp, gear=starting_gear(sheet)),
    look=look.look,
    initiative=turns.initiative,
    demo=starter.demo,
    tactics=tactics.tactics,
    roster=starter.roster,
    readers=readers.READERS,
    summary=readers.summary,
    parts={"weapons": starter.weapons},
)
