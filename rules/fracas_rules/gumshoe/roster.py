"""Invented people and weapons, ready to drop into a fight."""

from collections.abc import Mapping
from typing import Any

from fracas_rules.api import Entry, replace

_RUSSIAN = {
    "Athletics": "Атлетика",
    "Infiltration": "Проникновение",
    "Medic": "Первая помощь",
    "Scuffling": "Драка",
    "Shooting": "Стрельба",
    "Surveillance": "Слежка",
    "Baton": "Дубинка",
    "Claws": "Когти",
    "Heavy club": "Тяжёлая дубина",
    "Heavy pistol": "Тяжёлый пистолет",
    "Knife": "Нож",
    "Machete": "Мачете",
    "Pistol": "Пистолет",
    "Rifle": "Винтовка",
    "Sword": "Меч",
    "Taser": "Тазер",
    "Charles": "Чарльз",
    "Nadia": "Надя",
    "Guard": "Охранник",
    "Lookout": "Дозорный",
    "Marksman": "Стрелок",
    "Thug": "Громила",
    "Cellar thing": "Тварь из подвала",
}

_WEAPONS: Mapping[str, Mapping[str, Any]] = {
    "Knife": {"kind": "blade", "damage": -1},
    "Baton": {"kind": "blunt", "damage": -1},
    "Machete": {"kind": "blade"},
    "Heavy club": {"kind": "blunt"},
    "Sword": {"kind": "blade", "damage": 1},
    "Pistol": {"kind": "firearm"},
    "Heavy pistol": {"kind": "firearm", "damage": 1},
    "Rifle": {"kind": "firearm", "damage": 1, "range": "long"},
    # Data for a module, which the system itself never reads.
    "Taser": {
        "kind": "firearm",
        "damage": -1,
        "range": "close",
        "contact": True,
        "modules": {"gumshoe-stun": {"rating": 5, "minutes": [10, 20]}},
    },
    "Claws": {"kind": "blade", "damage": 1, "ability": "Scuffling"},
}

_PEOPLE: Mapping[str, Mapping[str, Any]] = {
    "Charles": {
        "health": 10,
        "abilities": {"Athletics": 8, "Scuffling": 6, "Shooting": 10, "Surveillance": 4},
        "weapons": ["Pistol", "Baton"],
    },
    "Nadia": {
        "health": 9,
        "abilities": {"Athletics": 6, "Scuffling": 8, "Shooting": 6, "Medic": 6, "Infiltration": 5},
        "weapons": ["Taser", "Knife"],
    },
    "Guard": {
        "health": 5,
        "abilities": {"Athletics": 4, "Scuffling": 4, "Shooting": 4},
        "weapons": ["Taser", "Baton"],
        "mook": True,
    },
    "Marksman": {
        "health": 7,
        "abilities": {"Athletics": 6, "Scuffling": 3, "Shooting": 6},
        "weapons": ["Rifle"],
        "armour": "light",
        "stealth": 1,
    },
    "Thug": {"health": 3, "attack_bonus": 1, "weapons": ["Knife"], "mook": True, "alertness": -1},
    "Cellar thing": {
        "health": 12,
        "abilities": {"Athletics": 9, "Scuffling": 12},
        "weapons": ["Claws"],
        "protection": {"all": 1, "bullets": 1},
        "attacks": 2,
        "unfeeling": True,
        "stealth": 2,
    },
}
_PCS = ("Charles", "Nadia")
_NOTES = {
    "Charles": ("Investigator: pistol, baton", "Сыщик: пистолет, дубинка"),
    "Nadia": ("Investigator and medic: taser, knife", "Сыщица и медик: тазер, нож"),
    "Guard": ("Mook: taser, baton", "Массовка: тазер, дубинка"),
    "Marksman": ("Rifle, light armour", "Винтовка, лёгкая броня"),
    "Thug": ("Mook: knife, no pools to keep", "Массовка: нож, без учёта запасов"),
    "Cellar thing": ("Two claws a turn, feels no pain", "Две атаки когтями, не чувствует боли"),
}


def weapons(language: str) -> list[dict[str, Any]]:
    return [_weapon(name, language) for name in _WEAPONS]


def roster(language: str) -> list[Entry]:
    return [_entry(name, language) for name in _PEOPLE]


def demo(language: str) -> list[Entry]:
    return [
        *(_entry(name, language) for name in _PCS),
        replace(_entry("Guard", language), count=2),
        replace(_entry("Guard", language), name=_named("Lookout", language), hidden=True),
    ]


def _entry(name: str, language: str) -> Entry:
    sheet = dict(_PEOPLE[name])
    sheet["abilities"] = {_named(a, language): n for a, n in sheet.get("abilities", {}).items()}
    sheet["weapons"] = [_weapon(weapon, language) for weapon in sheet["weapons"]]
    notes = _NOTES[name][_is_russian(language)]
    return Entry(_named(name, language), sheet=sheet, pc=name in _PCS, notes=notes)


def _weapon(name: str, language: str) -> dict[str, Any]:
    weapon = {"name": _named(name, language), **_WEAPONS[name]}
    if "ability" in weapon:
        weapon["ability"] = _named(weapon["ability"], language)
    return weapon


def _named(english: str, language: str) -> str:
    return _RUSSIAN[english] if _is_russian(language) else english


def _is_russian(language: str) -> bool:
    return language.partition("-")[0] == "ru"
