"""What Home Assistant is asked to do."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from whichone.homeassistant.home import Entity


class Command(NamedTuple):
    intent: str
    slots: Mapping[str, Any]
    template: str = ""  # Home Assistant's own wording of the result, where whichone has none

    @classmethod
    def on(cls, entity: Entity, intent: str, **slots: object) -> "Command":
        """The domain only spares Home Assistant a search of every entity."""
        return cls(intent, {"name": entity.id, "domain": entity.domain, **slots})

    def slots_in(self, area: str | None) -> dict[str, Any]:
        """With the speaker's area, which settles the player meant where a search names none."""
        return {**self.slots, "preferred_area_id": area} if area else dict(self.slots)

    @property
    def is_service(self) -> bool:
        """A service, such as `vacuum.pause`, stands in where Home Assistant has no intent."""
        return "." in self.intent

    @property
    def is_query(self) -> bool:
        return "Get" in self.intent or self.intent.endswith("Status")
