"""Whose view a whole request takes. The words that say so belong to none of its roles."""

from collections.abc import Sequence

from whichone.meaning.concepts import LISTENER, SPEAKER, Concept
from whichone.meaning.requests import Request, StepReading
from whichone.meaning.utterances import Parse
from whichone.read.lists import WORDS
from whichone.read.semantics.mentions import whose
from whichone.read.syntax.trees import Phrase
from whichone.words.text import Word


def may_take_view(words: Sequence[Word]) -> bool:
    """A cheap test, to spare most requests the search for phrases."""
    said = {word.text for word in words}
    return not (said.isdisjoint(WORDS.viewed) or said.isdisjoint(WORDS.viewing))


def person_of(phrase: Phrase) -> Concept:
    return LISTENER if whose(phrase.words) == ("listener",) else SPEAKER


def split_view(words: list[Word], phrases: Sequence[Phrase]) -> tuple[Concept, list[Word]] | None:
    """The person of "from your point of view", and the other words."""
    for phrase in phrases:
        before = [word for word in words if word.span[0] < phrase.span[0]]
        after = [word for word in words if word.span[0] >= phrase.span[1]]
        if phrase.key == "viewer" and "side" in phrase.words and _ends_with(before, "from"):
            before.pop()
            if before and any(word.text not in WORDS.pauses for word in after):
                continue  # "move it from your side to the tray"
        elif phrase.key not in ("mine", "yours"):
            continue
        if _ends_with(before, ","):
            before.pop()
        return person_of(phrase), before + after[not before and _ends_with(after[:1], ",") :]
    return None


def seen_by(person: Concept, parses: Sequence[Parse]) -> list[Parse]:
    def seen(parse: Parse) -> Parse:
        view = parse.utterance.viewpoint
        view = view._replace(standing=view.standing or person)
        return parse.replace(utterance=parse.utterance.replace(viewpoint=view))

    return list(map(seen, parses))


def request_seen_by(person: Concept, request: Request) -> Request:
    def seen(way: StepReading) -> StepReading:
        return way.replace(roles={role: seen_by(person, each) for role, each in way.roles.items()})

    steps = [list(map(seen, ways)) for ways in request.steps]
    return request.replace(parses=seen_by(person, request.parses), steps=steps)


def _ends_with(words: Sequence[Word], text: str) -> bool:
    return bool(words) and words[-1].text == text
