"""Each seat's view. No code but this and `appearance` decides what a view holds."""

import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec.structs import replace

from fracas_protocol.forms import Offer, Prompt, Timing
from fracas_protocol.patch import without_nulls
from fracas_protocol.texts import Text
from fracas_protocol.views import (
    CombatantView,
    EncounterView,
    FightView,
    ProposalView,
    SeatView,
    TableView,
    UndoView,
    View,
    Waiting,
)
from fracas_rules.engine.appearance import Access, Appearance
from fracas_rules.engine.combatant import AnyCombatant
from fracas_rules.engine.handlers.undoing import undo_id
from fracas_rules.engine.offers import Offering, has_the_turn
from fracas_rules.engine.phrases import text
from fracas_rules.engine.ruleset import Ruleset
from fracas_rules.engine.table import Table
from fracas_rules.engine.turns import is_decided
from fracas_rules.engine.viewer import Viewer

T = TypeVar("T")

_ALL_TIMINGS = (Timing.TURN, Timing.ANY, Timing.INTERRUPT)


@dataclass(frozen=True)
class _Cast:
    """The combatants that a seat sees, and the sheets of those that it controls."""

    combatants: Mapping[str, CombatantView]
    sheets: Mapping[str, Any]


class Views:
    """The views of one state.

    A part whose source is the very object that it was in the `earlier` state is reused. That saves
    building it, and lets the patch skip it at a glance.
    """

    def __init__(self, table: Table, rules: Ruleset, earlier: "Views | None" = None) -> None:
        self.table = table
        self.rules = rules
        self.offering = Offering(table, rules)
        self.failures = self.offering.failures
        """Plugins that raised while these views were built."""
        if earlier and not earlier._can_go_on_to(table, rules):
            earlier = None
        self._parts: dict[Any, tuple[Any, Any]] = earlier._parts if earlier else {}
        self._casts: dict[str, _Cast] = {}
        self._earlier_casts = earlier._casts if earlier else {}
        before = earlier.table.combatants if earlier else {}
        self._changed = [c for key, c in table.combatants.items() if before.get(key) is not c]

    def of(self, seat: str) -> View:
        table = self.table
        viewer = Viewer.at(table, seat)
        cast = self._casts[seat] = self._cast(viewer, self._earlier_casts.get(seat))
        mark = table.undo if viewer.gm else None
        return View(
            table=self._table(),
            seat=seat,
            seats=self._part(("seats", viewer.gm), table.seats, self._seats, viewer.gm),
            combatants=cast.combatants,
            sheets=cast.sheets,
            offers=self._offers(viewer, cast),
            proposals=self._part(("proposals", seat), table.proposals, self._proposals, viewer),
            fights=self._part(("fights", table.published), table.bouts, self._fights),
            encounter=self._encounter(viewer, cast.combatants),
            waiting=self._waiting(cast),
            prompt=self._prompt(viewer, cast),
            undo=UndoView(undo_id(mark), mark.label, mark.edits) if mark else None,
            problems=self._problems(viewer),
        )

    def replayed(self, seat: str, *, lifted: bool) -> View:
        """For looking back, so with nothing to do. `lifted` shows everyone, with their numbers."""
        viewer = Viewer(self.table, gm=True) if lifted else Viewer.at(self.table, seat)
        seen = {
            c.id: self._appearance(c).to(Access.NUMBERS if viewer.knows(c.id) else Access.SIGHT)
            for c in self.table.combatants.values()
            if viewer.sees(c.id)
        }
        return View(self._table(), seat, {}, seen, {}, {}, {}, {}, self._encounter(viewer, seen))

    def _can_go_on_to(self, table: Table, rules: Ruleset) -> bool:
        """Whether a combatant that has not changed looks as it did, to every seat."""
        is_same_company = self.table.combatants.keys() == table.combatants.keys()
        is_same_table = self.rules is rules and self.table.seats is table.seats
        return is_same_company and is_same_table and not self.failures

    def _part(self, key: Any, source: Any, build: Callable[..., T], *arguments: Any) -> T:
        known = self._parts.get(key)
        if known is None or known[0] is not source:
            known = self._parts[key] = (source, build(*arguments))
        return typing.cast(T, known[1])

    def _appearance(self, c: AnyCombatant) -> Appearance:
        appearance = self._part(c.id, c, Appearance, c, self.rules)
        if appearance.failure:
            self.failures.append(appearance.failure)
        return appearance

    def _cast(self, viewer: Viewer, earlier: _Cast | None) -> _Cast:
        """Only the combatants that have changed are looked at again."""
        combatants, sheets = (
            (dict(earlier.combatants), dict(earlier.sheets)) if earlier else ({}, {})
        )
        for c in self._changed if earlier else self.table.combatants.values():
            if viewer.controls(c):
                combatants[c.id] = self._appearance(c).to(
                    Access.GM if viewer.gm else Access.CONTROL
                )
                sheets[c.id] = self._part(("sheet", c.id), c.sheet, without_nulls, c.sheet)
                continue
            sheets.pop(c.id, None)
            if viewer.sees(c.id):
                access = Access.NUMBERS if viewer.knows(c.id) else Access.SIGHT
                combatants[c.id] = self._appearance(c).to(access)
            else:
                combatants.pop(c.id, None)
        return _Cast(combatants, sheets)

    def _table(self) -> TableView:
        table, setup = self.table, self.table.setup
        options = self._part("options", setup, without_nulls, setup.options)
        return TableView(table.id, table.name, setup.system, setup.modules, options, table.clock)

    def _seats(self, for_gm: bool) -> dict[str, SeatView]:
        return {
            key: SeatView(s.name, s.role, s.rolling, s.away, s.delay, tuple(s.links), s.ref)
            if for_gm
            else SeatView(s.name, s.role, s.rolling, s.away, s.delay)
            for key, s in self.table.seats.items()
        }

    def _proposals(self, viewer: Viewer) -> dict[str, ProposalView]:
        return {
            key: replace(proposal.shown, sheet=without_nulls(proposal.entry.sheet))
            for key, proposal in self.table.proposals.items()
            if viewer.gm or proposal.seat == viewer.seat
        }

    def _fights(self) -> dict[str, FightView]:
        published = self.table.published
        return {
            str(bout.start): FightView(bout.start, bout.at, bout.end, bout.end in published)
            for bout in self.table.bouts
        }

    def _offers(self, viewer: Viewer, cast: _Cast) -> dict[str, Offer]:
        """The GM has too many combatants to be offered all that they could do out of turn."""
        if self.rules.missing:
            return {}
        offers = self.offering.tools() if viewer.gm else []
        for key in cast.sheets:
            c = self.table.combatants[key]
            if not viewer.gm or has_the_turn(self.table, c):
                offers += self.offering.to(c, _ALL_TIMINGS)
            else:
                offers += self.offering.to(c, (Timing.INTERRUPT,))
        return {offer.id: offer for offer in offers}

    def _encounter(self, viewer: Viewer, seen: Mapping[str, CombatantView]) -> EncounterView | None:
        encounter = self.table.encounter
        if encounter is None:
            return None
        if viewer.gm:
            can_tell = not (self.rules.missing or self.failures)
            decided = can_tell and is_decided(self.table, self.rules)
            return EncounterView(encounter.round, encounter.order, encounter.turn, decided)
        order = tuple(filter(seen.__contains__, encounter.order))
        if encounter.turn in seen:
            return EncounterView(encounter.round, order, encounter.turn)
        marker = encounter.shown_turn if encounter.shown_turn in seen else None
        return EncounterView(encounter.shown_round, order, marker)

    def _waiting(self, cast: _Cast) -> Waiting | None:
        question = self.table.flow.question
        if question is None:
            return None
        return Waiting(question.combatant if question.combatant in cast.combatants else None)

    def _prompt(self, viewer: Viewer, cast: _Cast) -> Prompt | None:
        question = self.table.flow.question
        if question is None or not (viewer.gm or question.combatant in cast.sheets):
            return None
        title = question.gm_title if viewer.gm else question.title
        return Prompt(question.id, title, question.combatant, question.fields, question.deadline)

    def _problems(self, viewer: Viewer) -> tuple[Text, ...]:
        missing = [text("core.refusal.missing", plugin=key) for key in self.rules.missing]
        failed = sorted({failure.plugin for failure in self.failures}) if viewer.gm else []
        return (*missing, *[text("core.problem.failing", plugin=key) for key in failed])
