"""The system, as the engine is told of it."""

from fracas_rules.api import System
from fracas_rules.gumshoe import order, passing, readers, recovery, roster, rounds
from fracas_rules.gumshoe.attack import Attack, Pass
from fracas_rules.gumshoe.charging import Charge, CloseIn, UnderFire
from fracas_rules.gumshoe.consciousness import ConsciousnessRoll
from fracas_rules.gumshoe.contests import Contest, ContestRoll
from fracas_rules.gumshoe.damage import Harm, Hit, Injure
from fracas_rules.gumshoe.defence import TakeCover
from fracas_rules.gumshoe.first_aid import FirstAid, Stabilise
from fracas_rules.gumshoe.fleeing import Escape, Flee, PartingBlow
from fracas_rules.gumshoe.hiding import Emerge
from fracas_rules.gumshoe.look import conditions, look
from fracas_rules.gumshoe.options import PRESETS, Options
from fracas_rules.gumshoe.reloading import CallReload, Reload
from fracas_rules.gumshoe.sheet import Sheet
from fracas_rules.gumshoe.state import State, fresh
from fracas_rules.gumshoe.strike import Strike, WildShot
from fracas_rules.gumshoe.surprise import Notice, Sneak, StartFight, Surprise
from fracas_rules.gumshoe.tactics import tactics
from fracas_rules.gumshoe.teamwork import Assist, TeamTest
from fracas_rules.gumshoe.texts import en, ru
from fracas_rules.gumshoe.tokens import UseToken
from fracas_rules.gumshoe.trials import CallTest, Test, Trial

system = System(
    id="gumshoe",
    version="1.0",
    api=">=1,<2",
    texts={"en": {**en.TEXTS, **readers.TEXTS["en"]}, "ru": {**ru.TEXTS, **readers.TEXTS["ru"]}},
    steps=[
        *(Attack, Reload, TakeCover, FirstAid, Stabilise, Flee, Pass, Charge, Test, UseToken),
        *(StartFight, CallTest, TeamTest, Contest, Harm, CallReload, recovery.Refresh),
        *(Emerge, Strike, WildShot, UnderFire, CloseIn, PartingBlow, Escape),
        *(Hit, Injure, ConsciousnessRoll),
        *(Trial, Assist, ContestRoll, Notice, Sneak, Surprise),
        *(order.SettleOrder, passing.NameFirst, passing.NameNext),
    ],
    hooks=[
        conditions,
        order.settle_order,
        rounds.begin_incident,
        rounds.begin_turn,
        rounds.finish_turn,
        rounds.finish_fight,
        passing.ask_who_opens,
        passing.ask_who_is_next,
        recovery.recover,
    ],
    options=Options,
    presets=PRESETS,
    sheet=Sheet,
    state=State,
    fresh=fresh,
    look=look,
    initiative=order.initiative,
    demo=roster.demo,
    tactics=tactics,
    roster=roster.roster,
    parts={"weapons": roster.weapons},
    readers=readers.READERS,
    summary=readers.summary,
)
