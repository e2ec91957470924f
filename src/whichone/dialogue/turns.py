"""One turn of a conversation: from the state and what was said, to a decision and what to say."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from whichone.dialogue.answers import Listener
from whichone.dialogue.decide import EQUAL, Decision
from whichone.dialogue.describe import Describer
from whichone.dialogue.phrases import missing_phrase
from whichone.dialogue.questions import Asking, best_question, offer
from whichone.dialogue.resolution import Resolution
from whichone.dialogue.resolver import Resolver
from whichone.dialogue.responses import Response, classify, plainly
from whichone.dialogue.state import State
from whichone.generate.acts import Act
from whichone.scene import Scene
from whichone.speech.transcript import Transcript

MOST_QUESTIONS = 3


class Turn:
    """After `hear` or `begin`, `state` is the next state and `acts()` is the reply."""

    def __init__(self, resolver: Resolver, scene: Scene, state: State) -> None:
        self._resolver, self._scene = resolver, scene
        self._listener = Listener(resolver, scene)
        self._before = state
        self.state = _still_present(state, scene)
        self.acts: Callable[[], list[Act]] = list
        self._heard: Resolution | None = None  # the description in this turn, if it has one

    @property
    def _describer(self) -> Describer:
        return Describer(self._resolver, self._scene)

    def hear(self, transcripts: Sequence[Transcript]) -> Resolution:
        state = self._before
        if not transcripts or not (state.question or state.acted):
            return self._opening(transcripts)
        if state.question:
            transcripts = [said._replace(text=plainly(said.text)) for said in transcripts]
        response = classify(transcripts[0].text)
        if response.kind == "cancel":
            return self._end(Act("acknowledge", "cancelled"))
        if response.kind == "no" and state.question:
            self._reject(state.question.options)
        elif response.kind == "no" and not (response.rest and len(state.acted) > 1):
            self._reject(state.acted)  # "no, the blue ones" may keep some of a set
        is_choice = state.question is not None and state.question.kind == "choice"
        if response.rest and not (response.kind == "option" and is_choice):
            rest = [Transcript(response.rest)] if response.kind else transcripts
            return self._described(rest, is_correction=response.kind == "no")
        return self._answered(response) if state.question else self._after_acting(response)

    def _opening(self, transcripts: Sequence[Transcript]) -> Resolution:
        if self._before.question:
            return self._ask()  # silence
        if transcripts and classify(transcripts[0].text).kind == "cancel":
            return self._end(Act("acknowledge", "cancelled"))
        return self.begin(self._resolver.resolve(transcripts, self._scene))

    def begin(self, heard: Resolution) -> Resolution:
        """Start on a new subject."""
        self._heard = heard
        self.state = replace(self._listener.state_of(heard, self.state), acted=self.state.acted)
        if heard.decision == "ask" and heard.settled is None:
            self.state, self.acts = State(), lambda: [Act("request", "single")]
            return heard
        if heard.decision == "act":
            self._act(heard.chosen)
            return heard
        if heard.decision == "ask":
            return heard.revised(self._ask().decision, ())
        self._miss(heard)
        return heard

    def _described(self, transcripts: Sequence[Transcript], is_correction: bool) -> Resolution:
        before = self._before
        if not before.question:
            if not is_correction and self._listener.means_last(transcripts):
                return self._act(before.acted)
            return self.begin(self._listener.follow_up(transcripts, self.state, is_correction))
        heard, state = self._listener.answer(transcripts, self.state)
        if state is None:
            if before.question.kind == "offer" or heard.concept is not None:
                return self.begin(heard)
            return self._ask()
        self._heard, self.state = heard, state
        is_set = len(heard.chosen) > 1 and set(heard.chosen) <= set(self._equals())
        return self._act(heard.chosen) if is_set else self._conclude()

    def _answered(self, response: Response) -> Resolution:
        assert self._before.question is not None
        question, equals = self._before.question, self._equals()
        listed = question.options if len(question.options) > 1 else equals
        if response.kind == "option" and response.option < len(question.options):
            return self._act((question.options[response.option],))
        if response.kind == "yes" and len(question.options) == 1:
            return self._act(question.options)
        if response.kind in ("all", "any") and listed:
            return self._act(listed if response.kind == "all" else listed[:1])
        if response.kind == "other":
            # After "A, or B?" it is not clear which is the other, so it is checked.
            self._reject(question.options[:1])
            return self._conclude() if len(question.options) == 1 else self._ask()
        if response.kind == "no" and question.kind == "offer":
            return self._end(Act("acknowledge", "cancelled"))
        return self._conclude() if response.kind == "no" and question.options else self._ask()

    def _after_acting(self, response: Response) -> Resolution:
        acted = self._before.acted
        if response.kind == "other":
            self._reject(acted)
        if response.kind in ("other", "no", "all") and not self.state.fitting:
            self.state = self._listener.rest_of_kind(self.state, acted)
        if response.kind == "other":
            return self._conclude()
        if response.kind == "all":
            return self._act(tuple(dict.fromkeys((*acted, *self._equals()))))
        if response.kind == "no":
            return self._ask()  # a bare "no" is not enough to act on something else
        agrees = response.kind in ("yes", "thanks")
        self.acts = lambda: [Act("acknowledge", "agreed") if agrees else Act("inform", "unclear")]
        return self._result("none")

    def _equals(self) -> tuple[str, ...]:
        belief = self.state.belief
        least = EQUAL * max(belief.values(), default=0)
        return tuple(id_ for id_ in self.state.fitting if belief[id_] >= least)

    def _reject(self, ids: tuple[str, ...]) -> None:
        self.state = _without(self.state, set(ids))

    def _conclude(self) -> Resolution:
        """Act if one thing is now clear, and otherwise ask."""
        best = next(iter(self.state.belief), None)
        if best in self.state.fitting and self.state.belief[best] >= self._resolver.confidence:
            return self._act((best,))
        return self._ask()

    def _act(self, ids: tuple[str, ...]) -> Resolution:
        ids = tuple(dict.fromkeys((*self.state.settled, *ids)))
        if not all(id_ in self._scene for id_ in ids):
            return self._end(Act("inform", "gone"))
        result = self._result("act", ids)
        # "No, the other one" goes back to the things that were in question.
        rivals = _still_present(self._before, self._scene) if self.state.asked else self.state
        self.state = replace(rivals, question=None, asked=(), settled=(), acted=ids)
        self.acts = lambda: [Act("acknowledge", "thing", (self._describer.name(ids),))]
        return result

    def _ask(self) -> Resolution:
        if not self.state.belief:
            lost_all = self._before.belief and not _still_present(self._before, self._scene).belief
            return self._end(Act("inform", "gone") if lost_all else Act("apologise", "lost"))
        may_ask = len(self.state.asked) < MOST_QUESTIONS
        asking = best_question(self.state, self._describer) if may_ask else None
        if asking is None:
            return self._end(Act("apologise", "lost"))
        self._put(asking, [])
        return self._result("ask")

    def _miss(self, heard: Resolution) -> None:
        """Say what is missing, and offer the nearest thing if any is of the kind."""
        if heard.concept is None:
            self.state = replace(self._before, question=None)
            self.acts = lambda: [Act("inform", "unclear")]
            return
        concept = heard.concept._replace(noun=heard.concept.noun or self.state.noun)
        said = heard.reading.transcript.text if heard.reading else ""
        phrase = missing_phrase(concept, self._resolver.context(self._scene), said)
        missing = Act("inform", "missing", (phrase,))
        nearest = next(iter(self.state.belief), None)
        asking = offer(nearest, self.state, self._describer) if nearest else None
        if asking is None:
            self._end(missing)
        else:
            self._put(asking, [missing])

    def _put(self, asking: Asking, opening: list[Act]) -> None:
        asked = (*self.state.asked, asking.question.about)
        self.state = replace(self.state, question=asking.question, asked=asked)
        self.acts = lambda: [*opening, *asking.acts]

    def _end(self, act: Act) -> Resolution:
        result = self._result("none")
        self.state, self.acts = State(), lambda: [act]
        return result

    def _result(self, decision: Decision, ids: tuple[str, ...] = ()) -> Resolution:
        belief = self.state.belief
        if ids and sum(belief.get(id_, 0) for id_ in ids) < self._resolver.confidence:
            belief = dict.fromkeys(ids, 1 / len(ids))  # the speaker has said so outright
        heard = self._heard or self._resolver.resolve((), self._scene)
        return heard.revised(decision, ids, belief)


def _still_present(state: State, scene: Scene) -> State:
    """A thing that has gone keeps its share, so that its rival does not win by default."""
    belief = {id_: chance for id_, chance in state.belief.items() if id_ in scene}
    return replace(state, belief=belief, fitting=tuple(i for i in state.fitting if i in belief))


def _without(state: State, ids: set[str]) -> State:
    rest = 1 - sum(chance for id_, chance in state.belief.items() if id_ in ids)
    belief = {i: min(1.0, p / max(rest, 1e-9)) for i, p in state.belief.items() if i not in ids}
    return replace(state, belief=belief, fitting=tuple(i for i in state.fitting if i in belief))
