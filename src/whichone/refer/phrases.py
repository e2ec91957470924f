"""A concept in words: for descriptions and options, what is missing, and what is unchecked."""

from collections.abc import Sequence

from whichone.generate.noun_phrases import coordinate, noun_phrase, realize_phrase
from whichone.ground.context import Context
from whichone.ground.matchers import VIOLATED
from whichone.meaning.concepts import LISTENER, SPEAKER, Concept, Constraint
from whichone.refer.names import ENGLISH, OWNER, definite, split_owner
from whichone.scene.vocabulary import plain
from whichone.words.codes import written
from whichone.words.inflection import countable, is_plural, is_uncountable, plural

Mentions = tuple[tuple[str, str], ...]  # (relation words, landmark noun)

THEM = Concept("", reference="same")  # the things being compared
ORDINALS: list[str] = ENGLISH["ordinals"].split()
_NUMBERS: list[str] = ENGLISH["numbers"].split()
_QUALITIES: list[str] = ENGLISH["matchers"]["qualities"].split()
_FACTS: dict[str, str] = ENGLISH["facts"] | dict.fromkeys(_QUALITIES, ENGLISH["facts"]["quality"])
_RANKS: dict[str, list[str]] = ENGLISH["ranks"]
_PRONOUNS = {SPEAKER.noun: "you", LISTENER.noun: "me"}  # as the listener says them

_MOST_WORDS = 10  # in a phrase for what is missing
_MOST_ADJECTIVES = 3
_LONGEST_ECHO = 300  # characters, of what could not be checked
_DEEPEST = 2  # landmarks within landmarks, in what is said back


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def counted(count: int, noun: str) -> str:
    """ "five chairs". The noun may be plural already, or empty."""
    noun = countable(noun or "thing")
    return f"{number(count)} {noun if count == 1 else plural(noun)}"


def unit_for(label: str) -> str:
    """What one thing with this label is counted as: "mug", "loaf of bread", "set of keys"."""
    noun = countable(label)
    return f"set of {noun}" if is_plural(noun) else noun


def joined(conjunction: str, phrases: Sequence[str]) -> str:
    return realize_phrase(coordinate(conjunction, [noun_phrase(phrase) for phrase in phrases]))


def worded(concept: Concept, determiner: str = "") -> str:
    """A noun phrase. With no `determiner`, it has the one that its quantity calls for."""
    if concept == THEM or concept.noun in _PRONOUNS:
        return _PRONOUNS.get(concept.noun, "them")
    if concept.reference == "same" and not (concept.noun or concept.constraints or determiner):
        return "them" if concept.quantity in ("several", "all") else "it"
    parts = [(each, *_parts(each)) for each in concept.constraints]
    adjectives = [word for _, word, _ in sorted(parts, key=lambda part: _order(part[0])) if word]
    tags = [word for word in adjectives if _is_tag(word)]  # "fan 3"
    adjectives = [word for word in dict.fromkeys(adjectives) if word not in tags]
    noun, is_several = " ".join([concept.noun or "thing", *tags]), concept.number > 1 and not tags
    if not concept.noun and determiner == "a":
        noun, determiner, adjectives = " ".join(["anything", *adjectives, *tags]), "", []
    elif tags or not determiner:
        determiner = "a" if concept.quantity == "any" and not tags else definite(noun)
    if adjectives and not determiner:
        determiner, noun = split_owner(noun)  # an owner stands in for the article: "Anna's red mug"
    head = noun_phrase(
        countable(noun) if is_several else noun, determiner, adjectives, plural=is_several
    )
    after = [(each, phrase) for each, _, phrase in parts if phrase]
    # Without "and", a second phrase could be taken to describe the first one's landmark.
    is_open = any(
        each.matcher in _RANKS or any(mark.quantity == "any" for mark in each.landmarks)
        for each, _ in after[:1]
    )
    phrases = (" and " if is_open else " ").join(phrase for _, phrase in after)
    return f"{realize_phrase(head)} {phrases}".strip()


def as_repeated(concept: Concept) -> Concept:
    """The concept that `worded` puts as the speaker would, to whom "your left" is "my left"."""
    said = [c.replace(landmarks=tuple(map(as_repeated, c.landmarks))) for c in concept.constraints]
    return (LISTENER if concept == SPEAKER else concept).replace(constraints=tuple(said))


def mentions(concept: Concept) -> Mentions:
    """Every landmark that `worded` speaks of, with the words that lead up to it."""
    found: list[tuple[str, str]] = []
    for constraint in concept.constraints:
        for mark in (mark for mark in constraint.landmarks if mark not in (THEM, SPEAKER)):
            phrase = _parts(constraint.replace(landmarks=(THEM,)))[1]
            found += [(phrase.partition(" them")[0], mark.noun), *mentions(mark)]
    return tuple(found)


def _order(constraint: Constraint) -> tuple[int, bool]:
    """Of adjectives: ordinals, other ranks, and then qualities."""
    is_quality = constraint.matcher in _QUALITIES
    return _QUALITIES.index(constraint.matcher) if is_quality else -1, not constraint.ordinal


def _parts(constraint: Constraint, it: str = "it") -> tuple[str, str]:
    """What goes before the noun, and what after. Both are empty if there are no words for it."""
    matcher, words, place = constraint.matcher, " ".join(constraint.words), constraint.ordinal
    words = written(words) if matcher == "attribute" else words
    form = _FACTS["quality"] if "line" in constraint.marks else _FACTS.get(matcher, "")
    form = _FACTS["switched"] if matcher == "attribute" and words in ("on", "off") else form
    if not form and matcher in _RANKS and 0 <= place <= len(ORDINALS):
        is_extreme = "extreme" in constraint.marks or "est " in f"{words} "
        form = _RANKS[matcher][: 1 + (is_extreme or place > 1) + (place > 1)][-1]
    if not form or ("{marks}" in form and not constraint.landmarks):
        return "", ""
    marks = " and ".join(map(worded, constraint.landmarks))
    view, nth = marks and f"as you face {marks}", ORDINALS[place - 1] if place > 1 else ""
    if "{view}" in form and marks in ENGLISH["owners"]:
        owner, is_side = ENGLISH["owners"][marks], f"the {matcher} " in form
        form = form.replace("the ", f"{owner} ") if is_side and matcher != "middle" else form
        view = "" if is_side else f"from {owner} point of view"
    before, after = (
        part.format(words=words, nth=nth, view=view, marks=it if constraint.inverse else marks)
        for part in form.split("_")
    )
    if constraint.inverse:
        return "", " ".join(f"with {before} {marks} {after}".split())
    return before.strip(), " ".join(after.split())


def unchecked_phrase(constraints: Sequence[Constraint], noun: str) -> str:
    """What completes "I can't tell whether ...": "it is ceramic and next to the sofa"."""
    pronoun, be, have, it = ENGLISH["plural" if is_plural(noun) else "singular"].split()
    said: dict[str, list[str]] = {}  # by verb
    for constraint in constraints:
        text = _predicate(constraint, it)
        if text.startswith("with ") and not constraint.negated:
            said.setdefault(have, []).append(text.removeprefix("with "))
        elif text and not text.startswith("with "):
            said.setdefault(be, []).append("not " * constraint.negated + text)
        else:
            said.setdefault(be, []).append("like that")
    clauses = (f"{verb} {joined('and', [*dict.fromkeys(texts)])}" for verb, texts in said.items())
    whole = " and ".join(clauses)
    return f"{pronoun} {whole if 0 < len(whole) <= _LONGEST_ECHO else f'{be} like that'}"


def _predicate(constraint: Constraint, it: str) -> str:
    if constraint.matcher == "either" and not constraint.negated:
        options = [each.constraints for each in constraint.landmarks if not each.noun]
        texts = [_predicate(own[0], it) for own in options if len(own) == 1 and not own[0].negated]
        is_whole = all(texts) and len(texts) == len(constraint.landmarks)
        return " or ".join(texts) if is_whole else ""
    marks = tuple(_sayable(mark, _DEEPEST - 1)[0] for mark in constraint.landmarks)
    before, after = _parts(constraint.replace(landmarks=marks), it)
    article = "the" if before and constraint.matcher in _RANKS else ""
    return " ".join(filter(None, (article, before, after)))


def can_say(constraint: Constraint) -> bool:
    """Whether `unchecked_phrase` would say all of it, so that denying those words is safe."""
    plain_fact = constraint.replace(negated=False)
    is_whole = _sayable(Concept("", (plain_fact,)), _DEEPEST)[1] and constraint.matcher != "is"
    return is_whole and not (constraint.negated and _predicate(plain_fact, "").startswith("with "))


def place_phrase(constraints: Sequence[Constraint]) -> str:
    """Those of them that say where something is: "on the tray"."""
    exact = (each for each in constraints if not any(map(_is_tallied, each.landmarks)))
    kept = _sayable(Concept("", tuple(exact)), _DEEPEST)[0].constraints
    phrases = (_parts(each)[1] for each in kept if not each.inverse and each.matcher != "with")
    return " and ".join(filter(None, phrases))


def whereabouts_phrase(place: Constraint) -> str:
    """With all that tells its landmark apart: "on the top shelf"."""
    return _parts(place)[1]


def amount_phrase(concept: Concept, noun: str, amount: str, context: Context, said: str) -> str:
    """So many of a concept, with `noun` in place of its own: "two red cups on the tray"."""
    bare, owner = _without_owner(concept.replace(noun=noun), said, context)
    is_whole = _sayable(bare, _DEEPEST)[1]
    kept = _sayable(bare.replace(number=0), _DEEPEST * is_whole)[0]
    # "Fan 3" takes no number before it.
    facts = tuple(c for c in kept.constraints if not _is_tag(_parts(c)[0]))
    is_whole &= not owner and facts == kept.constraints
    return worded(kept.replace(constraints=facts), amount) + " like that" * (not is_whole)


def _is_tag(word: str) -> bool:
    return word.isdecimal() or len(word) == 1


def missing_phrase(concept: Concept, context: Context, said: str = "") -> str:
    """What completes "I don't see ...": a landmark that the scene lacks, or else the concept."""
    is_vague = not concept.noun and concept.quantity == "any"
    if is_vague and any(constraint.inverse for constraint in concept.constraints):
        return "anything like that"  # "something to drink from" speaks of no missing drink
    concept = absent_landmark(concept, context) or concept
    for constraint in concept.constraints:
        if constraint.matcher == "either" and not (concept.noun or constraint.negated):
            return joined("or", [missing_phrase(each, context) for each in constraint.landmarks])
    concept, owner = _without_owner(concept, said, context)
    is_mass = concept.noun and (is_plural(concept.noun) or is_uncountable(concept.noun))
    article = number(concept.number) if concept.number > 1 else "any" if is_mass else "a"
    kept, is_whole = _sayable(concept, _DEEPEST)
    if not is_whole or len(worded(kept).split()) > _MOST_WORDS:
        kept, is_whole = _sayable(concept, 0)
    text = worded(kept, owner or article)
    # Without the part that was cut, the rest may well be there.
    is_there = not is_whole and len(context.words.candidates(concept.noun).rows)
    return f"{text} like that" if is_there else text


def _sayable(concept: Concept, depth: int) -> tuple[Concept, bool]:
    """The plain facts of a concept, to this depth of landmarks, and whether that is all of it.

    Ranks are left out: there is always a tallest, so that is never what is missing.
    """
    if concept.noun in _PRONOUNS:
        return Concept(concept.noun), True
    said = [c for c in concept.constraints if c.matcher != "is" or c.negated]  # "unlock" adds one
    facts = [c for c in said if c.matcher in _FACTS and not c.negated and any(_parts(c))]
    kept = [c for c in facts if c.matcher in _QUALITIES][:_MOST_ADJECTIVES]
    is_whole = True
    for fact in (c for c in facts if depth and c.matcher not in _QUALITIES):
        marks = [_sayable(mark, depth - 1) for mark in fact.landmarks]
        kept.append(fact.replace(landmarks=tuple(mark for mark, _ in marks)))
        is_whole &= all(is_all and not _is_tallied(mark) for mark, is_all in marks)
    return concept.replace(constraints=tuple(kept)), is_whole and len(kept) == len(said)


def _is_tallied(concept: Concept) -> bool:
    """As "at least three chairs" and "the most books" are, which `worded` cannot say."""
    return bool(concept.bound) or concept.quantity in ("most", "fewest")


def absent_landmark(concept: Concept, context: Context) -> Concept | None:
    """A landmark that the scene lacks, though it has the concept's own kind."""
    if not len(context.words.candidates(concept.noun).rows):
        return None
    return next((c for c in _landmarks(concept) if _is_absent(c, context)), None)


def _without_owner(concept: Concept, said: str, context: Context) -> tuple[Concept, str]:
    """A concept has "bob" as a mere word. What was said shows that it is "Bob's"."""
    first, _, rest = concept.noun.partition(" ")
    for owner in OWNER.finditer(said):
        word = plain(owner[1])
        others = tuple(c for c in concept.constraints if c.words != (word,) or c.negated)
        if context.words.is_everyday(word):
            continue  # "a kettle lid"
        if rest and first == word:
            return concept.replace(noun=rest), owner[0]
        if concept.noun and others != concept.constraints:
            return concept.replace(constraints=others), owner[0]
    return concept, ""


def _landmarks(concept: Concept) -> list[Concept]:
    said = (c for c in concept.constraints if not c.negated and c.matcher not in ("is", "either"))
    return [each for c in said for mark in c.landmarks for each in (mark, *_landmarks(mark))]


def _is_absent(landmark: Concept, context: Context) -> bool:
    words, noun = context.words, landmark.noun
    if not noun or noun in _PRONOUNS or words.area(noun) is not None:
        return False
    return words.landmarks(noun).fit.max(initial=0) < VIOLATED and words.stated(noun) is None
