"""What to say when nothing fits a description, and what may be offered in its place."""

from whichone.arrays import Mask
from whichone.dialogue.questions import MOST_OPTIONS, about, listing, open_question
from whichone.dialogue.state import Question, State
from whichone.generate.acts import Act
from whichone.ground.beliefs import Belief
from whichone.ground.context import Context
from whichone.ground.matchers import EQUAL, VIOLATED
from whichone.meaning.concepts import Concept
from whichone.policy.findings import facts_for
from whichone.refer.describer import Describer
from whichone.refer.phrases import absent_landmark, counted, missing_phrase

_RELATED = 0.04  # a noun's fit to a thing that it may have been confused with
_TIED = 0.8  # things with this share of the best miss by as little


def still_possible(belief: Belief, noun: str, context: Context) -> Mask:
    """[thing]: whether the noun, or something else that was said, is true of it."""
    kind = context.fit_to(noun)
    return ((facts_for(belief) > 0) & (kind >= _RELATED)) | (bool(noun) & (kind >= VIOLATED))


def near_miss(
    belief: Belief, said: str, state: State, describer: Describer
) -> tuple[Act, Question | None]:
    """What is missing, and any offer. `state` believes in the things that are still possible."""
    context = describer.context
    concept = belief.concept.replace(noun=belief.concept.noun or state.noun)
    found = state.equals
    if 0 < len(found) < concept.number:
        noun = context.nouns.singular(concept.noun)
        confirm = Act("confirm", "those" if len(found) > 1 else "that")
        offer = Question("offer", about(found), found, together=True, acts=(confirm,))
        slot = "fewer_like_that" if concept.constraints else "fewer"
        return Act("inform", slot, (counted(len(found), noun),)), offer
    missing = Act("inform", "missing", (missing_phrase(concept, context, said),))
    return missing, _offer(concept, state, describer) if state.belief else None


def _offer(concept: Concept, state: State, describer: Describer) -> Question | None:
    context = describer.context
    # After "I don't see a shelf", "the one" would be a shelf.
    noun = "" if absent_landmark(concept, context) else state.noun
    best, *others = state.belief
    subject = f"the {context.nouns.singular(state.noun) or 'thing'}"
    open_offer = open_question("offer", next(describer.prompts([*state.belief], concept, subject)))
    alike = [id_ for id_, chance in state.belief.items() if chance >= EQUAL * state.belief[best]]
    is_tied = any(state.belief[id_] >= _TIED * state.belief[best] for id_ in others)
    if is_tied:
        if len(alike) > MOST_OPTIONS:
            return None
        return listing("offer", alike, alike, Concept(noun), describer) or open_offer
    text, unique, landmarks, _ = describer.offer(best, noun, concept.constraints)
    if not unique:
        return open_offer  # a "yes" to "one of six chairs" would not say which
    acts = (Act("confirm", "thing", (text,)),)
    return Question("offer", about([best]), (best,), landmarks, acts=acts)
