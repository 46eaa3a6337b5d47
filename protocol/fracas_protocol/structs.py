"""The base classes of everything that Fracas stores or sends."""

from typing import dataclass_transform

import msgspec


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Data(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Immutable data that spells out its defaults and refuses keys that it does not know."""


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Wire(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable data for clients: defaults are left out, so nulls never travel.

    What can be sent as JSON holds no cycle, so the garbage collector is spared most of a view.
    """
