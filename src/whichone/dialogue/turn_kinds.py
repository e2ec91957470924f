"""What a turn is to the task in hand: a new request, an answer, or a correction of one role."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from whichone.dialogue.filling import Ways
from whichone.dialogue.state import State
from whichone.dialogue.tasks import Task
from whichone.ground.context import Context
from whichone.ground.readings import Heard
from whichone.ground.search.rival_transcripts import MISHEARD, sound_alike
from whichone.meaning.concepts import Concept
from whichone.meaning.requests import Request
from whichone.meaning.utterances import CORRECTING, Parse
from whichone.policy.readiness import names_a_task
from whichone.speech.transcript import Transcript
from whichone.words.senses import ALIKE, BROADER, SAME

Hearing = tuple[Transcript, Request]


class Turn(NamedTuple):
    heard: Sequence[Hearing]
    agreeing: Sequence[Hearing]  # those that ask for the same steps, likeliest first
    request: Request
    sureness: float  # that those are the steps

    def readings(self, step: int) -> list[Ways]:
        """Each way to divide a step. The likeliest has the words of every agreeing transcript."""
        first = [(transcript, request.steps[step][0]) for transcript, request in self.agreeing]
        return [first, *([(first[0][0], other)] for other in self.request.steps[step][1:])]

    def share(self, test: Callable[[Request], bool]) -> float:
        """How much of the recogniser's belief is in transcripts that pass the test."""
        passing = sum(each.probability for each, request in self.heard if test(request))
        return passing and passing / sum(each.probability for each, _ in self.heard)

    def about_things(self, role: str = "theme") -> list[Heard]:
        """As descriptions of this role. What is only remarked on describes nothing."""

        def parses(request: Request) -> Sequence[Parse]:
            if not request.steps and request.force != "refusal":
                best = request.parses[0]
                return [best.replace(utterance=best.utterance.replace(force="remark", steps=()))]
            is_goal = role == "goal" and request.force == "request"
            return (is_goal and request.steps[0][0].roles.get("goal")) or request.parses

        return [Heard(transcript, parses(request)) for transcript, request in self.heard]


def agreed(heard: Sequence[Hearing]) -> Turn:
    """The steps that most of an N-best list asks for."""
    groups = defaultdict[object, list[Hearing]](list)
    for transcript, request in heard:
        ways = [each[0] for each in request.steps]
        outline = [
            (way.action, way.relation, way.value, *way.roles)
            for way in ways
            if way.action != "identify"
        ]
        groups[request.force, bool(request.condition), *outline].append((transcript, request))
    if not groups:
        return Turn((), (), Request("remark", ()), 1.0)
    best = max(groups.values(), key=lambda group: sum(each.probability for each, _ in group))
    share, text = sum(each.probability for each, _ in best), best[0][0].text
    # A slip of the recogniser may leave no request. One that forbids, or asks for another, counts.
    rivals = sum(
        each.probability * (MISHEARD if _is_idle(request) and sound_alike(each.text, text) else 1)
        for group in groups.values()
        if group is not best
        for each, request in group
    )
    return Turn(heard, best, best[0][1], best[0][1].sureness * share / (share + rivals))


def _is_idle(request: Request) -> bool:
    return request.force == "description" or not (request.steps or request.force == "refusal")


def is_answer(request: Request, state: State) -> bool:
    """True of "I'll take the first" and "put it in the white one", where a role is in question."""
    task, way = state.task, request.steps[0][0]
    if not (task and task.stage != "confirming" and state.question) or request.steps[1:]:
        return False
    slot = task.slots[task.focus]
    themes = way.roles["theme"][0].utterance.graph.targets if "theme" in way.roles else ()
    if slot.role == "goal" and "goal" in way.roles and way.action == task.jobs[slot.step].action:
        return all(theme.reference == "same" for theme in themes)
    is_choice = request.force == "request" and not names_a_task(request.parses[0].utterance)
    return is_choice and set(way.roles) == {"theme"} and not any(theme.noun for theme in themes)


def slot_meant(task: Task[State], request: Request, state: State, context: Context) -> int | None:
    """The role that a turn answers for or corrects; None if it is a new subject."""
    themes = request.parses[0].utterance.graph.targets if request.steps else ()
    is_correction = request.response in CORRECTING
    is_correction |= any(theme.reference == "other" for theme in themes)
    # The role in hand comes first, and then the latest.
    own = [at for at, slot in enumerate(task.slots) if slot.role != "source" and slot.link is None]
    own.sort(key=lambda at: (at != task.focus, -at))
    if not state.question and (denied := _denied(task, own, themes, context)) is not None:
        return denied
    if not (own and (state.question or is_correction)):
        return None
    if not themes or request.force == "request":
        return own[0]
    goals = [at for at in own if task.slots[at].role == "goal"]
    is_asked_of_other = state.question and task.stage != "confirming" and task.role != "goal"
    if is_correction and goals and request.steps[0][0].relation and not is_asked_of_other:
        return goals[0]

    def fit(at: int) -> float:
        noun = (task.slots[at].state or State()).noun
        return context.nouns.fit(themes[0].noun, noun) if noun and themes[0].noun else 0

    # A bare "the table" may well be a landmark in the answer, unless it is said as a correction.
    is_waiting = not (task.slots[task.focus].state or task.slots[task.focus].is_settled)
    least = ALIKE if is_correction else SAME
    return own[0] if is_waiting else next((at for at in own if fit(at) >= least), own[0])


def _denied(
    task: Task[State], own: list[int], themes: Sequence[Concept], context: Context
) -> int | None:
    """The role that held the door, for "not the door, the window"."""
    said = (each for theme in themes for each in theme.constraints if each.is_exception)
    nouns = [each.landmarks[0].noun for each in said if each.landmarks]
    held = ((at, (task.slots[at].state or State()).noun) for at in own)
    is_one = len(nouns) == 1 and nouns[0] and themes[0].quantity == "one"
    return next(
        (at for at, noun in held if is_one and context.nouns.fit(nouns[0], noun) >= BROADER), None
    )
