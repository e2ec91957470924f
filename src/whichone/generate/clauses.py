"""What the clause-combining operations need to know about a sentence."""

from functools import cached_property, lru_cache
from itertools import starmap

from whichone.generate.english import BROADER, LISTS, SYNONYMS
from whichone.generate.realizer import CACHED_TREES, linearize, sentences
from whichone.generate.reference import is_definite, is_it
from whichone.generate.tokens import name_words
from whichone.generate.trees import DeepTree
from whichone.generate.verbs import analyse_verb

_SCOPES = LISTS["limits"] | LISTS["setbacks"]
_TIES = LISTS["connectives"] - LISTS["collective"]
_CHANGING = LISTS["modals"] - {"can"}


class Clause:
    """A read-only view of a sentence's tree. Get one from `analyse`, which caches them."""

    def __init__(self, tree: DeepTree) -> None:
        self.tree = tree
        self.force = tree.force
        self.asks = [*sentences(tree)][-1].end == "?"
        roles: dict[str, list[DeepTree]] = {}
        for child in tree.children:
            roles.setdefault(child.role, []).append(child)
        self.subject = roles["subject"][0] if "subject" in roles else None
        self.complement = roles["complement"][0] if "complement" in roles else None
        self.objects = roles.get("object") or roles.get("predicate") or []
        self.adjuncts = roles.get("adjunct", [])
        self.auxiliaries = [word.lexeme for word in roles.get("auxiliary", ())]
        self.qualified = "adverb" in roles or any(
            word.category in ("adverb", "word") for word in roles.get("auxiliary", ())
        )
        # The verb with its particles, as the first of its synonyms.
        self.verb = " ".join([word.lexeme for word in (tree, *roles.get("particle", ()))])
        self.sense = SYNONYMS.get(self.verb, self.verb)
        self.broad_sense = BROADER.get(self.sense, self.sense)
        self.past = analyse_verb(tree.word)[1] in ("past", "participle")

        self.nodes = list(tree.walk())
        self.denies = any(map(is_denial, self.nodes))
        # Whether it has a word whose scope no other act may enter.
        self.negative = self.denies or any(node.lexeme in _SCOPES for node in self.nodes)
        self.has_relative = any(node.role in ("relative", "aside") for node in self.nodes[1:])
        self.has_list = any(node.category == "conjunction" for node in self.nodes)
        # Whether all its parts are known, so that other material can join it.
        self.parsed = (
            tree.category in ("verb", "conjunction")
            and not any(node.role == "rest" for node in self.nodes)
            and not _may_hide_have(roles.get("auxiliary", []), tree)
        )
        self.open = self.parsed and "lead" not in roles
        self.simple = self.open and tree.category == "verb"

    @cached_property
    def far_end(self) -> set[str]:
        """Words that tell a return from a departure, and the like."""
        words = (name_words(n.lexeme) if n.value >= 0 else [n.lexeme] for n in self.nodes)
        return {word for each in words for word in each if word in LISTS["far_end"]}

    @cached_property
    def attribute(self) -> DeepTree | None:
        """The value, if this only gives the value of its subject: "The city is {}"."""
        if self.verb != "be" or len(self.objects) != 1 or not self.subject:
            return None
        names = self.subject.category == "noun" and self.objects[0].category == "value"
        return self.objects[0] if names else None

    @cached_property
    def introduces(self) -> bool:
        """Whether it brings up a thing that other sentences may call "it"."""
        if self.tree.mood == "suggestion":
            return True
        subject = self.subject
        if subject is None or not self.objects:
            return False
        advises = subject.lexeme in LISTS["speakers"] and self.objects[0].category == "value"
        if advises and self.force == "offer":
            return True
        return subject.lexeme == "there" or subject.category == "value"

    @cached_property
    def presents_object(self) -> bool:
        """Whether that thing is its object, as it is not in "The {} has space"."""
        is_about_subject = self.subject is not None and self.subject.category == "value"
        return self.introduces and (self.verb == "be" or not is_about_subject)

    @cached_property
    def is_named(self) -> bool:
        """Whether a value says what it is about, so that it leans on no other sentence."""
        subject = self.subject
        return subject is not None and is_definite(subject) and _has_value(subject)

    @cached_property
    def stative(self) -> bool:
        """Whether it says how things are now, and tells of no step in a story or a plan."""
        if not self.parsed or self.tree.mood != "statement":
            return False
        if self.is_past or _CHANGING.intersection(self.auxiliaries):
            return False
        if self.past:
            is_result = self.auxiliaries[:1] == ["have"] and self.is_named and not self.objects
            return is_result or self.auxiliaries[:1] == ["be"] or self.verb == "cost"
        is_state = self.verb in LISTS["states"] or self.tree.lexeme == "be"
        return is_state and "have" not in self.auxiliaries

    @cached_property
    def is_past(self) -> bool:
        """Whether its finite verb is in the past tense."""
        tree = self.tree
        finite = next((part for part in tree.children if part.category == "auxiliary"), tree)
        word = finite.word.lower().removesuffix("n't")
        is_finite = tree.mood in ("statement", "question")
        return is_finite and (word in ("was", "were") or analyse_verb(word)[1] == "past")

    @property
    def is_journey(self) -> bool:
        """As in "You are leaving from Newark"."""
        return self.broad_sense == "travel" and self.tree.word.endswith("ing")

    @cached_property
    def impersonal(self) -> bool:
        """Whether its "it" stands for no thing, as in "It is raining" and "It takes an hour"."""
        words = {self.tree.lexeme, *(each.lexeme for each in self.objects)}
        is_empty = self.complement is not None or not words.isdisjoint(LISTS["impersonal"])
        return is_it(self.subject) and is_empty and not (self.past and self.auxiliaries)

    @cached_property
    def kind(self) -> DeepTree | None:
        """The "a pub" of "X is a pub" or "There is a pub"."""
        if self.verb != "be" or not self.stative or len(self.tree.children) != 2:
            return None
        return next((each for each in self.objects if each.determiner in LISTS["a"]), None)

    @property
    def gives_verdict(self) -> bool:
        """As in "X is a good fit", which names no kind of thing that a phrase could describe."""
        return self.kind is not None and self.kind.lexeme in LISTS["verdicts"]

    @cached_property
    def points_at_one(self) -> bool:
        """Whether it has a word such as "it" or "this" for something that was said before."""
        words = [w for w in linearize(self.tree) if not (self.impersonal and w.role == "subject")]
        if self.subject and self.subject.determiner in ("the", "your"):
            words = [word for word in words if word.lexeme != "its"]  # it is the subject's
        return any(starmap(_points, zip([None, *words], words, [*words[1:], None], strict=False)))

    @cached_property
    def connects(self) -> bool:
        """Whether a word such as "instead" ties it to just the sentence before."""
        return any(node.word.lower() in _TIES for node in self.nodes)

    @cached_property
    def points_back(self) -> bool:
        """Whether it may lean in any way on what was said before."""
        connects = any(node.word.lower() in LISTS["connectives"] for node in self.nodes)
        return connects or self.points_at_one or self.tree.category == "fragment"


analyse = lru_cache(CACHED_TREES)(Clause)


def is_denial(node: DeepTree) -> bool:
    denies = node.lexeme in LISTS["denials"] or node.trait == "denial"
    return denies or node.word.endswith(("n't", "n\u2019t", "cannot"))


def _has_value(phrase: DeepTree) -> bool:
    return any(node.category == "value" for node in phrase.walk())


def _points(before: DeepTree | None, word: DeepTree, after: DeepTree | None) -> bool:
    if word.lexeme == "that" and before and before.category == "noun":
        return False  # it begins a relative clause
    if word.lexeme == "there":
        return word.role != "subject"
    if after and word.lexeme in LISTS["demonstratives"] and after.lexeme in LISTS["periods"]:
        return False
    return word.trait == "pointer" or (word.lexeme in LISTS["pointers"] and word.category != "wh")


def _may_hide_have(auxiliaries: list[DeepTree], verb: DeepTree) -> bool:
    """The "'s" of "It's got" or "It's been sent" cannot be spelt out as "is"."""
    if not auxiliaries or auxiliaries[0].word[1:] != "s" or auxiliaries[0].word == "is":
        return False
    been = any(word.word == "been" for word in (*auxiliaries, verb))
    return been or (verb.child("object") is not None and not verb.word.endswith("ing"))
