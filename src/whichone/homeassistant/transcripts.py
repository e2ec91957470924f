"""Chooses among a recogniser's transcripts by what each would come to in this home."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache

from rapidfuzz.fuzz import ratio

from whichone.homeassistant.agent import Agent
from whichone.homeassistant.home import DEVICES, Home
from whichone.homeassistant.planning import Turn
from whichone.speech.transcript import Transcript
from whichone.words.sounds import pronounce

# How much likelier a transcript is for making sense here, and for coming near to that.
_CLEAR, _GUESSED = 25, 4
_ODD = 0.12  # for each thing about it that people seldom say
_IDLE = 0.3  # if it would change nothing
_CLOSE = 0.4  # of the weight of the likeliest; a different action with more leaves it in doubt
_ALIKE = 70  # out of 100; a transcript must sound so like the first to take its place


def spoken_names(home: Home) -> list[str]:
    """What the recogniser should expect, the most useful first."""
    places = (*home.areas.values(), *home.floors.values())
    entities = sorted(home.entities.values(), key=lambda each: "sensor" in each.domain)
    names = [name for place in places for name in place.names]
    names += [name for entity in entities for name in entity.names]
    return [*dict.fromkeys([*DEVICES["prompted"], *names])]


def likeliest(heard: Sequence[Transcript], agent: Agent) -> str:
    """The first transcript stands if it is free text: for a list, a timer or a search."""
    if not heard:
        return ""
    first, consider = _sounds(heard[0].text), cache(agent.consider)
    weights = defaultdict[Hashable, dict[str, float]](dict)  # those that come to the same add up
    for each in (each for each in heard if ratio(first, _sounds(each.text)) >= _ALIKE):
        reply, _ = turn = consider(each.text)
        if any(command.template or "item" in command.slots for command in reply.commands):
            if each is heard[0]:
                return each.text
            continue
        sense, weight = _sense(turn)
        weight = max(1, weight * _ODD ** agent.oddities(each.text)) if sense else 1
        weights[sense or each.text][each.text] = each.probability * weight
    ranked = sorted(weights.values(), key=lambda own: -sum(own.values()))
    best, *others = (max(own, key=own.__getitem__) for own in ranked)
    doubt = sum(ranked[0].values()) * _CLOSE
    rivals = [t for t, own in zip(others, ranked[1:], strict=True) if sum(own.values()) > doubt]
    deed = _deed(consider(best))
    for rival in rivals if deed else ():
        if _deed(consider(rival)) not in (None, deed):
            # Only what both say is passed on, so the agent asks: "the fan", for on and off.
            shared = " ".join(word for word in best.split() if word in rival.split())
            return "" if _deed(consider(shared)) else shared
    return best


def _deed(turn: Turn) -> Hashable:
    reply, _ = turn
    return None if all(each.is_query for each in reply.commands) else repr(reply.commands)


def _sense(turn: Turn) -> tuple[Hashable, float]:
    reply, memory = turn
    if reply.commands or reply.deeds:
        is_idle = bool(reply.deeds) and all(deed.already or deed.obstacle for deed in reply.deeds)
        is_idle |= reply.kind == "answer"
        return repr(reply.commands) if reply.commands else reply.text, _CLEAR * _IDLE**is_idle
    steps = tuple((step.change, step.choice.entities) for step in memory.waiting)
    return steps, _GUESSED if memory.is_guessing else _CLEAR


def _sounds(text: str) -> str:
    return "".join(map(pronounce, text.split()))
