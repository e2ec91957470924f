"""From the policy's outcome to what is remembered, and what is said back."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from whichone.dialogue.edits import telling_words
from whichone.dialogue.near_miss import near_miss, still_possible
from whichone.dialogue.questions import best_question
from whichone.dialogue.state import Question, State
from whichone.generate.acts import Act
from whichone.ground.beliefs import Belief
from whichone.ground.matchers import VIOLATED
from whichone.meaning.concepts import Concept
from whichone.pipeline import Pipeline
from whichone.policy.decide import Outcome
from whichone.refer.describer import Describer
from whichone.scene import Scene
from whichone.words.inflection import is_uncountable, plural

MOST_QUESTIONS = 3
_REMEMBERED = 0.001  # things under this share of the best are dropped from the belief
# What is said for a reason to decline that names no thing, and whether the subject ends with it.
CLOSINGS = {
    "withdrawn": (Act("acknowledge", "cancelled"), True),
    "acknowledged": (Act("acknowledge", "agreed"), False),
    "nothing_described": (Act("inform", "unclear"), False),
    "too_complex": (Act("apologise", "complex"), False),
    "gone": (Act("inform", "gone"), True),
    "not_now": (Act("apologise", "not_now"), True),
    "not_requested": (Act("inform", "no_request"), False),
    "unable": (Act("apologise", "unable"), True),
    "circular": (Act("apologise", "circular"), True),
    "unanswerable": (Act("apologise", "unanswerable"), False),
    "lost": (Act("apologise", "lost"), True),
}


class Responder:
    """`state` is the next state, and `acts()` is the reply, which takes time to word."""

    def __init__(
        self,
        pipeline: Pipeline,
        scene: Scene,
        before: State,
        outcome: Outcome,
        is_alone: bool = True,
        barred: Callable[[Sequence[str]], set[str]] | None = None,
    ) -> None:
        self._barred = barred  # which of some ids have another role, and so are never offered
        self._is_alone = is_alone  # beside other roles or targets, "the one" would not say which
        self._describer, self._context = Describer(pipeline, scene), pipeline.context(scene)
        self._before = self.state = before
        self.outcome = outcome
        self.acts: Callable[[], list[Act]] = list
        belief = outcome.belief
        if outcome.reason in CLOSINGS:
            self._close(outcome.reason)
        elif outcome.reason == "no_other":
            noun = before.noun or "thing"
            self._end(Act("inform", "no_other", (noun if is_uncountable(noun) else plural(noun),)))
        elif outcome.reason == "repeat" and before.question and before.question.acts:
            self.acts = lambda: list(before.question.acts if before.question else ())
        elif belief is None:
            self._ask()
        elif outcome.decision == "act":
            self._act(belief)
        elif (
            sum(ruling.decision == "ask" for ruling in outcome.rulings) > 1
            and outcome.decision == "ask"
        ):
            self._end(Act("request", "single"))
        else:
            self._remember(belief)
            self._ask() if outcome.decision == "ask" else self._miss(belief)

    def _remember(self, belief: Belief) -> None:
        context, state, chance = self._context, self.state, belief.chance
        is_missed = self.outcome.decision == "none"
        noun = state.noun if state.asked else belief.concept.noun or state.noun
        if is_missed:
            chance = (
                chance * still_possible(belief, noun, context) * (len(self.outcome.rulings) == 1)
            )
        ranked = context.ranked(chance)
        order = ranked[chance[ranked] > _REMEMBERED * chance.max(initial=0)].tolist()
        if self._barred and self.outcome.decision != "act":
            barred = self._barred([context.ids[row] for row in order])
            order = [row for row in order if context.ids[row] not in barred]
        settled = () if is_missed else tuple(context.ids[row] for row in self.outcome.settled)
        self.state = replace(
            state,
            noun=noun,
            said=tuple(sorted(telling_words(belief.concept))),
            number=belief.concept.number or state.number,
            belief={context.ids[row]: float(f"{chance[row]:.5g}") for row in order},
            fitting=tuple(context.ids[row] for row in order if belief.fit[row] >= VIOLATED),
            settled=(*state.settled, *settled),
        )

    def _act(self, belief: Belief) -> None:
        context, before, outcome = self._context, self._before, self.outcome
        if not all(id_ in context.rows for id_ in before.settled):
            self._close("gone")
            return
        self.outcome = outcome._replace(earlier=tuple(context.rows_of(before.settled).tolist()))
        ids = tuple(context.ids[row] for row in self.outcome.chosen)
        if belief.node is not None:
            self._remember(belief)
        # "No, the other one" goes back to the last things that were in question.
        rivals = before if before.asked and set(self.state.fitting) <= set(ids) else self.state
        self.state = replace(rivals, question=None, asked=(), settled=(), acted=ids)

    def _ask(self) -> None:
        state, rows = self.state, self._context.rows
        present = {id_: chance for id_, chance in state.belief.items() if id_ in rows}
        if not present:
            return self._close("gone" if state.belief else "lost")
        state = replace(state, belief=present, fitting=tuple(i for i in state.fitting if i in rows))
        said = self.outcome.belief.concept if self.outcome.belief else Concept(state.noun)
        may_ask = len(state.asked) < MOST_QUESTIONS
        is_alone = self._is_alone and not state.settled
        question = best_question(state, said, self._describer, is_alone) if may_ask else None
        return self._put(question, []) if question else self._close("lost")

    def _miss(self, belief: Belief) -> None:
        """Say what is missing, and offer what comes nearest, if anything said supports it."""
        best = self.outcome.understanding.best
        said = best.transcript.text if best else ""
        missing, offer = near_miss(belief, said, self.state, self._describer)
        last = self._before.question
        is_again = offer and last and last.kind == "offer" and last.about == offer.about
        return self._put(offer, [missing]) if offer and not is_again else self._end(missing)

    def _put(self, question: Question, opening: list[Act]) -> None:
        asked = (*self.state.asked, question.about)
        is_list = len(question.options) > 1 and not question.together
        listed = question.options if is_list else question.row or self.state.listed
        self.state = replace(
            self.state, question=question, asked=asked, listed=listed, landmarks=question.landmarks
        )
        self.acts = lambda: [*opening, *question.acts]

    def _close(self, reason: str) -> None:
        act, is_end = CLOSINGS[reason]
        self.outcome = self.outcome._replace(reason=reason)
        self.state = State() if is_end else replace(self.state, question=None)
        self.acts = lambda: [act]

    def _end(self, act: Act) -> None:
        self.state, self.acts = State(), lambda: [act]
