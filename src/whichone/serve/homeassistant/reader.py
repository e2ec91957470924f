"""Reads a sentence with Home Assistant's own matchers, and leaves a doubtful target open."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from gazetteer_matcher import FrameCandidate, GazetteerMatcher, Interpretation, TargetReference

from whichone.serve.homeassistant.commands import Command, Request
from whichone.serve.homeassistant.home import Home, Place, as_set
from whichone.serve.homeassistant.sentences import Sentences, described

# Stands in for the speaker's area where that is unknown, so that "pause" still has an intent.
_NOWHERE = "?"
_NEGATION = re.compile(r"\b(do\s?n[o'\u2019]?t|never(?! ?mind))\b", re.IGNORECASE)
_QUANTIFIERS = frozenset({"all", "any", "both", "each", "every", "lighting"})
_AREA_IS_NO_TARGET = "HassVacuumCleanArea"


def gazetteer_of(home: Home) -> dict[str, Any]:
    """The home as gazetteer-matcher takes it."""

    def named(names: tuple[str, ...], **more: str | None) -> dict[str, Any]:
        return {"name": names[0], "aliases": list(names[1:]), **more}

    def places(by_id: Mapping[str, Place]) -> dict[str, Any]:
        return {id_: named(place.names, floor=place.floor) for id_, place in by_id.items()}

    entities = {
        id_: named(entity.names, domain=entity.domain, area=entity.area)
        | {"device_class": entity.device_class}
        for id_, entity in home.entities.items()
    }
    return {"areas": places(home.areas), "floors": places(home.floors), "entities": entities}


class Reader:
    def __init__(self) -> None:
        self._matcher = GazetteerMatcher()
        self.set_home(Home())

    def set_home(self, home: Home) -> None:
        gazetteer = gazetteer_of(home)
        gazetteer["areas"][_NOWHERE] = {}
        self._matcher.set_home(gazetteer)
        self._home, self._sentences = home, Sentences(home)

    def read(
        self, text: str, area: str | None, previous: Sequence[Command]
    ) -> Request | str | None:
        """The request, or else the reason for refusing it if there is one to give."""
        targets = [target for command in previous if (target := self._reference(command))]
        read = self._matcher.interpret(text, context_area=area, previous_targets=targets)
        if read.accepted and all(map(_is_exact, read.frames)):
            return self._request(tuple(map(_command, read.frames)), read)
        if command := self._sentences.exact(text, area or _NOWHERE):
            return self._request((command,), read)
        if _NEGATION.search(text):
            return None
        if read.accepted:
            return self._guess(read)
        refusal: str | None = read.response if read.refusal_target else None
        request = None if _has_two_actions(read) else described(text)
        if request is None:
            return self._rescued(read) or refusal
        names = {span.text for span in read.spans if span.tag == "name" and span.similarity == 1}
        is_known = request.description.lower().removeprefix("the ") in names
        return request._replace(refusal=refusal) if is_known else request

    def _rescued(self, refused: Interpretation) -> Request | None:
        """Wording that only the gazetteer knows, where it refused for want of one target."""
        if refused.ambiguous and not _has_two_actions(refused):
            frames = refused.segments[-1].frame_candidates
            best = min(frame.cost for frame in frames)
            by_domain = {
                entity.domain: _command(frame)
                for frame in frames
                if frame.cost == best and "name" in frame.slots
                for entity in self._home.reached_by(frame.slots)
            }
            return Request((), refused.text, by_domain) if by_domain else None
        read = self._matcher.interpret(refused.text, context_area=_NOWHERE)
        is_clear = read.accepted and all(map(_is_exact, read.frames))
        return self._request(tuple(map(_command, read.frames)), read) if is_clear else None

    def _request(self, commands: tuple[Command, ...], read: Interpretation) -> Request | None:
        """Exact commands stand, unless one thing is meant and no entity was named."""
        first = commands[0]
        is_lost = any(command.slots.get("area") == _NOWHERE for command in commands)
        domains = self._domains(first)
        if len(commands) > 1 or "name" in first.slots or not domains:
            return None if is_lost else Request(commands)
        by_domain = dict.fromkeys(domains, first)
        reached = self._home.reached_by({"domain": domains, **first.slots})
        is_placed = any(span.tag in ("area", "floor") for span in read.spans)
        if is_lost or ("area" in first.slots and not reached and not is_placed):
            kind = f"the {min(domains).replace('_', ' ')}"
            return Request((), read.text if _nouns(read) else kind, by_domain)
        if _is_singular(read) and len(reached) != 1 and not first.is_query:
            return Request(commands, read.text, by_domain)
        return Request(commands)

    def _guess(self, read: Interpretation) -> Request:
        """The gazetteer stretched a spelling or skipped a word, so the resolver has a say."""
        commands, frame = tuple(map(_command, read.frames)), read.frames[0]
        first = commands[0]
        is_named = first.slots.get("name") in self._home.entities
        if len(commands) > 1:
            return Request(commands, is_doubtful=any(map(_is_doubtful, read.frames)))
        if first.is_query and not is_named:
            return (_is_singular(read) and described(read.text)) or Request(commands)
        if not (is_named or self._domains(first)):
            return Request(commands)
        if not first.has_target:  # "what's the weather like out there"
            return Request(commands, may_be_answer=True)
        allowed = self._matcher.actions[frame.action].get("allowed_domains")
        combinations = self._matcher.catalog.combinations(first.intent, include_wildcard=True)
        domains = {domain for each in combinations for domain in each.name_domains}
        by_domain = dict.fromkeys(domains.intersection(allowed or domains), first)
        is_vague = not any(span.tag in ("name", "domain", "device_class") for span in read.spans)
        is_doubtful = _is_doubtful(frame) or (
            len(self._home.reached_by(first.slots)) > 1 and _is_singular(read)
        )
        return Request(commands, read.text, by_domain, is_doubtful, may_be_answer=is_vague)

    def _domains(self, command: Command) -> frozenset[str]:
        """What a command without a name acts on. Nothing, for a timer or the time of day."""
        combinations = self._matcher.catalog.combinations(command.intent, include_wildcard=True)
        if command.intent == _AREA_IS_NO_TARGET or not any(c.name_domains for c in combinations):
            return frozenset()
        implied = as_set(self._matcher.catalog.intent_domain(command.intent)) - {"homeassistant"}
        return as_set(command.slots.get("domain")) or implied

    def _reference(self, command: Command) -> TargetReference | None:
        """What "it" or "them" would mean after this command."""
        slots = command.slots
        if slots.get("name") in self._home.entities:
            return TargetReference.for_entity(slots["name"])
        kind = {slot: slots[slot] for slot in ("domain", "device_class") if slot in slots}
        if kind and slots.get("area") in self._home.areas:
            return TargetReference.for_area(slots["area"], **kind)
        if kind and slots.get("floor") in self._home.floors:
            return TargetReference.for_floor(slots["floor"], **kind)
        return TargetReference(kind, "home") if kind and kind == slots else None


def _nouns(read: Interpretation) -> list[str]:
    return [span.text for span in read.spans if span.tag in ("domain", "device_class")]


def _is_singular(read: Interpretation) -> bool:
    """The gazetteer takes "the kitchen lamp" and "the kitchen lamps" alike."""
    nouns = _nouns(read)
    is_quantified = any(token.text in _QUANTIFIERS for token in read.tokens)
    return bool(nouns) and not (is_quantified or any(noun.endswith("s") for noun in nouns))


def _is_exact(frame: FrameCandidate) -> bool:
    return not (frame.fuzzy_count or frame.cost.fuzzy_action or frame.unexplained_tokens)


def _is_doubtful(frame: FrameCandidate) -> bool:
    """A name that was not quite said, or a known word left over, may point at a sibling."""
    is_harmless = _command(frame).is_query
    return bool(frame.fuzzy_count or (frame.unexplained_important_tokens and not is_harmless))


def _command(frame: FrameCandidate) -> Command:
    is_exact = _is_exact(frame) and frame.anaphor_target is None
    return Command(frame.intent, frame.slots, frame.response_key, is_exact)


def _has_two_actions(read: Interpretation) -> bool:
    """Whether a second command would be taken for part of the first one's target."""
    joins = {span.end for span in read.spans if span.tag == "conjunction"}
    return any(span.tag == "action" and span.start in joins for span in read.spans)
