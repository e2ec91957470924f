"""Edits that make a fragment a whole concept, in the light of the conversation so far."""

from collections.abc import Callable, Iterator

from whichone.dialogue.state import Question, State
from whichone.ground.context import Context
from whichone.ground.matchers.table import MATCHERS
from whichone.ground.matchers.worded import is_area
from whichone.ground.nodes import LOCATION
from whichone.meaning.concepts import Concept, Constraint
from whichone.words.senses import ALIKE
from whichone.words.spelling import FUNCTION_WORDS
from whichone.words.text import tokenize

Edit = Callable[[Concept], Concept]

_PLACES = ("on", "in", "near")  # where a thing may be, if the answer names only a landmark


def telling_words(concept: Concept) -> set[str]:
    """What a description goes by, apart from its own noun."""
    said = concept.all_constraints()
    ways = {f"{each.matcher}{'!' * each.negated}{each.ordinal or ''}" for each in said}
    qualities = (word for each in said if not each.landmarks for word in each.words)
    return {*ways, *qualities, *(mark.noun for each in said for mark in each.landmarks)}


def with_referent(concept: Concept, state: State) -> Concept:
    """The "it" of "the book next to it" is what was last acted on."""
    if concept.reference == "same" and not concept.noun:
        return concept.replace(among=state.acted) if state.acted else concept
    constraints = [
        each.replace(landmarks=tuple([with_referent(other, state) for other in each.landmarks]))
        for each in concept.constraints
    ]
    return concept.replace(constraints=tuple(constraints))


def as_place(concept: Concept, context: Context) -> Concept:
    """A turn that only names an area says where the thing is."""
    if not is_area(concept, context) or concept.quantity not in ("one", "any"):
        return concept
    return _related("in", concept).replace(reference="kind")


def from_speaker(concept: Concept) -> Concept:
    """After "the one on your left?", a bare "right" is the speaker's too."""

    def marked(said: Constraint) -> Constraint:
        is_open = said.matcher in ("left", "right") and "listener" not in said.marks
        return said.replace(marks=(*said.marks, "speaker")) if is_open else said

    return concept.replace(constraints=tuple(map(marked, concept.constraints)))


def of_kind(concept: Concept, noun: str, among: tuple[str, ...] | None = None) -> Concept:
    """ "The red one", as one of the things that are being spoken of."""
    return concept.replace(noun=concept.noun or noun, among=among)


def completions(theme: Concept, state: State, context: Context) -> Iterator[Edit]:
    """Ways in which a fragment may be about what was asked, and not about the thing itself."""
    spoken_of = state.question.landmarks if state.question else state.landmarks
    named = [(context.glossary.relation_named(words), noun) for words, noun in spoken_of]
    asked = [(relation, noun) for relation, noun in dict.fromkeys(named) if relation in MATCHERS]
    for relation, noun in asked:
        # After "On which table?", "the white one" is a table, and so is "the big table".
        if theme.noun:
            is_landmark = not noun or context.nouns.fit(theme.noun, noun) >= ALIKE
        else:
            is_quality = all(MATCHERS[c.matcher].attribute != LOCATION for c in theme.constraints)
            is_landmark = is_quality and noun != "" and len(context.words.candidates(noun).rows) > 1
        if is_landmark:
            yield _as_landmark(relation, noun)
    if theme.noun:
        yield from (_as_landmark(relation, "") for relation in _PLACES if asked)
        yield from [_as_landmark("with", "")] * bool(context.vocabulary.clauses)  # "wheels"
        yield _as_word


def _as_landmark(relation: str, noun: str) -> Edit:
    return lambda theme: _related(relation, of_kind(theme, noun).replace(reference=""))


def _related(relation: str, landmark: Concept) -> Concept:
    return Concept("", (Constraint(relation, (), (landmark,), span=landmark.span),))


def _as_word(theme: Concept) -> Concept:
    """ "East" is a word of the thing's name."""
    word = Constraint("attribute", (theme.noun,), span=theme.span)
    return theme.replace(noun="").adding(word) if theme.noun else theme


def options_echoed(theme: Concept, question: Question) -> tuple[str, ...]:
    """The options whose own words have each noun and quality of the theme."""
    texts = question.acts[-1].values if question.acts else ()
    if len(texts) != len(question.options) or theme.quantity != "one" or theme.reference == "other":
        return ()
    parts = [*theme.walk()]
    qualities = (w for part in parts for c in part.constraints if not c.landmarks for w in c.words)
    said = _content(" ".join([*qualities, *(part.noun for part in parts if part.noun)]))
    # A bare noun repeats only an option that is no more than that.
    return tuple(
        id_
        for id_, own in zip(question.options, map(_content, texts), strict=True)
        if said and (said <= own if theme.constraints else said == own)
    )


def _content(text: str) -> set[str]:
    return set(tokenize(text)) - FUNCTION_WORDS


def options_picked(
    themes: tuple[Concept, ...], state: State, context: Context
) -> tuple[str, ...] | None:
    """The listed options that "the second one" picks; None unless the themes only count them."""
    picks = [_picked(theme, state, context) for theme in themes if state.listed]
    if not picks or None in picks:
        return None
    return tuple(id_ for ids in picks for id_ in ids or ()) if all(picks) else ()


def _picked(theme: Concept, state: State, context: Context) -> tuple[str, ...] | None:
    if len(theme.constraints) != 1:
        return None
    (said,), listed, count = theme.constraints, state.listed, max(1, theme.number)
    if said.is_exception:  # "any but the first" is clear only if one is left
        out = _picked(said.landmarks[0], state, context)
        return out and tuple(i for i in listed if i not in out) * (len(listed) == len(out) + 1)
    is_along_row = state.question and state.question.row and said.matcher in ("left", "right")
    if said.negated or not (said.matcher == "nth" or is_along_row):
        return None
    ordinal, listed = said.ordinal or 1, listed[::-1] if said.matcher == "right" else listed
    is_named = context.words.stated(str(ordinal)) is not None  # "the second spot" may be Spot 2
    if theme.noun and (is_named or not context.fit_to(theme.noun)[context.rows_of(listed)].any()):
        return None
    some = listed[ordinal - count + 1 if ordinal < 0 else ordinal - 1 :][:count]
    return some if len(some) == count else ()
