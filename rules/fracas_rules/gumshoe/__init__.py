"""GUMSHOE combat. The manual says what modules may use of the names in `__all__`."""

from fracas_rules.gumshoe.abilities import Ability, ability, pay, untrained_refusal
from fracas_rules.gumshoe.arms import Arm, arms
from fracas_rules.gumshoe.attack import Attack
from fracas_rules.gumshoe.consciousness import ConsciousnessRoll
from fracas_rules.gumshoe.damage import Hit, Injure
from fracas_rules.gumshoe.difficulty import ACTION, action_check, kept_back, open_difficulty
from fracas_rules.gumshoe.health import (
    LOWEST_HURT,
    is_senseless,
    lose_health,
    spendable_health,
    tell_of_wounds,
)
from fracas_rules.gumshoe.manifest import system
from fracas_rules.gumshoe.options import Role
from fracas_rules.gumshoe.people import at_hand
from fracas_rules.gumshoe.rounds import action_refusal
from fracas_rules.gumshoe.sheet import Sheet
from fracas_rules.gumshoe.spends import (
    ask_spend,
    sensible_spend,
    spend_choice,
    spending,
    strain_warning,
)
from fracas_rules.gumshoe.state import Combatant, Scene, State
from fracas_rules.gumshoe.tactics import attack_tactic
from fracas_rules.gumshoe.weapon import Kind, Weapon

__all__ = [
    "ACTION",
    "LOWEST_HURT",
    "Ability",
    "Arm",
    "Attack",
    "Combatant",
    "ConsciousnessRoll",
    "Hit",
    "Injure",
    "Kind",
    "Role",
    "Scene",
    "Sheet",
    "State",
    "Weapon",
    "ability",
    "action_check",
    "action_refusal",
    "arms",
    "ask_spend",
    "at_hand",
    "attack_tactic",
    "is_senseless",
    "kept_back",
    "lose_health",
    "open_difficulty",
    "pay",
    "sensible_spend",
    "spend_choice",
    "spendable_health",
    "spending",
    "strain_warning",
    "system",
    "tell_of_wounds",
    "untrained_refusal",
]
