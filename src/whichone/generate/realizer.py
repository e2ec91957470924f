"""The surface realizer: puts a deep tree's words in order, and punctuates them."""

from collections.abc import Iterator
from functools import lru_cache

from whichone.generate.english import CLITICS
from whichone.generate.trees import DeepTree, leaf

Spelling = tuple[tuple[str, tuple[int, ...]], ...]

CACHED_TREES = 8192
_COMMA = leaf(",", "punctuation")
_HOSTS = ("pronoun", "wh", "determiner")  # of a contraction
# Roles that come before their head, in order.
PLACES = {"lead": 0, "wh": 1, "subject": 2, "auxiliary": 3, "determiner": 4, "modifier": 5}


def sentences(tree: DeepTree) -> Iterator[DeepTree]:
    """The sentences under any `period` nodes."""
    if tree.category == "period":
        for child in tree.children:
            yield from sentences(child)
    else:
        yield tree


def linearize(tree: DeepTree) -> list[DeepTree]:
    """The words of one sentence or phrase, in the order in which they are said."""
    words: list[DeepTree] = []
    for word in _words(tree):
        previous = words[-1] if words else None
        if word is _COMMA and (previous is None or previous.category == "punctuation"):
            continue
        # A contraction that has lost its pronoun is spelt out.
        full = CLITICS.get(word.word.replace("\u2019", "'"))
        leans = previous and previous.category in _HOSTS and previous.word != "which"
        words.append(word.replace(word=full) if full and not leans else word)
    return words[:-1] if words and words[-1] is _COMMA else words


@lru_cache(CACHED_TREES)
def spelling(tree: DeepTree) -> Spelling:
    """What two phrases share if they are said alike: each word, and which values it stands for."""
    return tuple([(word.word.lower(), (word.value, *word.later)) for word in linearize(tree)])


def _words(node: DeepTree) -> list[DeepTree]:
    if not node.children:
        return [node] if node.word else []
    head = node.with_children()
    before = sorted((c for c in node.children if c.role in PLACES), key=lambda c: PLACES[c.role])
    after = [child for child in node.children if child.role not in PLACES]
    if node.category == "conjunction":
        parts = [*before, *_coordination(head, after)]
    else:
        parts = [*before, head, *after]
    if node.mood == "question":
        _invert(parts)
    words = []
    for part in parts:
        is_aside = part.role == "aside" and part is not head
        words += [_COMMA, *_words(part), _COMMA] if is_aside else _words(part)
    return words


def _invert(parts: list[DeepTree]) -> None:
    """Moves the first auxiliary, or a main verb "be", in front of the subject."""
    for at, part in enumerate(parts[:-1]):
        if part.role == "subject":
            parts[at], parts[at + 1] = parts[at + 1], part
            return


def _coordination(conjunction: DeepTree, conjuncts: list[DeepTree]) -> list[DeepTree]:
    """As in "a, b and c". Whole clauses get a comma before "but", or if they could run together."""
    parts = [part for conjunct in conjuncts[:-1] for part in (conjunct, _COMMA)]
    subject = conjuncts[-1].child("subject")
    keeps_comma = subject is not None and (
        conjunction.lexeme == "but" or len(conjuncts) > 2 or _runs_on(conjuncts[0], subject)
    )
    return [*(parts if keeps_comma else parts[:-1]), conjunction, conjuncts[-1]]


def _runs_on(clause: DeepTree, subject: DeepTree) -> bool:
    """Without a comma, "I turned off the fan and the washer has finished" turns off both."""
    takes_more = clause.lexeme != "be" and clause.child("object") is not None
    if clause.mood == "question" or clause.child("complement"):
        return True
    return takes_more and subject.category != "pronoun"
