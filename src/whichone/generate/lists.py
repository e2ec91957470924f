"""Lists: clauses that differ in one stretch of words say the rest of them once."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from whichone.generate.adjuncts import is_time, kind_of
from whichone.generate.clauses import Clause, analyse, is_denial
from whichone.generate.english import LISTS, NUMBERS, PREPOSITIONAL
from whichone.generate.noun_phrases import coordinate, noun_phrase
from whichone.generate.realizer import CACHED_TREES, PLACES, linearize, spelling
from whichone.generate.reference import is_definite, is_quantity
from whichone.generate.trees import DeepTree
from whichone.generate.verbs import agreeing
from whichone.words.inflection import plural

Phrases = tuple[DeepTree, ...]

_FEWEST_OTHERS = 2
_MOST_VERBS = 3
_NOT_STATES = ("name", "amount", "quantity", "person", "plural", "label", "time")
_SHARED = LISTS["events"] | LISTS["journeys"]
_JOURNEY = LISTS["bounds"] | LISTS["path"] | LISTS["goals"]


@lru_cache(CACHED_TREES)
def listed(trees: tuple[DeepTree, ...], is_one_act: bool = False) -> DeepTree | None:
    """One sentence for them all, if there is one that says just what they do."""
    clauses = [analyse(tree) for tree in trees]
    first = clauses[0]
    if not all(each.parsed and each.tree.category == "verb" for each in clauses):
        return None
    if len({(each.force, each.asks, each.tree.mood, each.tree.word) for each in clauses}) > 1:
        return None
    # What is said twice happens twice.
    if len(set(map(spelling, trees))) < len(trees) or any(each.has_list for each in clauses):
        return None
    if first.tree.mood == "participle" and first.force == "inform":
        return None  # in "Cleaning {} costs {}", it is the subject that starts with a verb
    if first.tree.lexeme in LISTS["modals"] or (first.verb == "do" and first.denies):
        return None  # the values are verbs, as in "We could {}"
    if any(node.trait in ("compound", "pointer") for each in clauses for node in each.nodes):
        return None
    if first.asks and not is_one_act and first.tree.mood != "suggestion":
        tree = _shared_frame(clauses)
    else:
        tree = _of_subjects(clauses) or _of_tails(clauses)
    return tree and tree.replace(event="")


def one_list(trees: Sequence[DeepTree], most: int) -> DeepTree | None:
    """The list for one act's values. Past `most` of them, it ends in "and five others"."""
    others = len(trees) - most
    if not most or others < _FEWEST_OTHERS:
        return listed(tuple(trees), True)
    tree = listed(tuple(trees[: most + 1]), True)
    count = NUMBERS[others] if others < len(NUMBERS) else str(others)
    return tree and _ending_in(tree, noun_phrase("other", "", [count], plural=True))


def _ending_in(tree: DeepTree, last: DeepTree) -> DeepTree:
    if tree.category == "conjunction":
        return tree.with_children(*tree.children[:-1], last.in_role("conjunct"))
    return tree.with_children(*(_ending_in(child, last) for child in tree.children))


def _are_alike(phrases: Sequence[DeepTree | None]) -> bool:
    return len({phrase and spelling(phrase) for phrase in phrases}) == 1


def _of_subjects(clauses: Sequence[Clause]) -> DeepTree | None:
    """As in "The hall light and the porch light are on"."""
    subjects = [each.subject for each in clauses if each.subject]
    if len(subjects) < len(clauses) or not all(map(_can_be_listed, subjects)):
        return None
    first = clauses[0]
    if not _are_alike([c.tree.swapping(s, None) for c, s in zip(clauses, subjects, strict=True)]):
        return None
    if first.asks or not _is_true_of_each(first, subjects[0]):
        return None
    tree = first.tree.swapping(subjects[0], _list("and", subjects))
    if kind := first.kind:
        tree = tree.swapping(
            kind, kind.with_children(*kind.modifiers).replace(word=plural(kind.word))
        )
    return agreeing(tree)


def _can_be_listed(subject: DeepTree) -> bool:
    return subject.category in ("noun", "value") and is_definite(subject)


def _is_true_of_each(clause: Clause, subject: DeepTree) -> bool:
    """In "A and B sent a message" there is one message, and "A and B are the owner" is wrong."""
    said = analyse(clause.tree.swapping(subject, None))
    if said.points_at_one or any(node.word in LISTS["mutual"] for node in said.nodes):
        return False
    if any(node.lexeme in LISTS["limits"] for node in clause.nodes):
        return False
    if clause.objects and "can" in clause.auxiliaries:
        return False  # "A and B can see you" may be one visit
    if clause.kind:
        return clause.kind.category == "noun" and all(map(is_definite, clause.kind.modifiers))
    if clause.verb == "be" and any(p.determiner or p.trait in _NOT_STATES for p in clause.objects):
        return False
    return all(_is_each_ones(clause, part) for part in said.tree.children)


def _is_each_ones(clause: Clause, part: DeepTree) -> bool:
    """Two things share no hour or level between them, and have a battery each."""
    quantities = [node for node in part.walk() if is_quantity(node) and not is_denial(node)]
    if not quantities or part.lexeme in ("at", "on", "until"):
        return True
    is_state = part.role == "adjunct" and "be" in (clause.verb, *clause.auxiliaries)
    is_part = (is_state or clause.verb in ("have", "need")) and part.word not in _SHARED
    return is_part and all(node.lexeme in LISTS["a"] for node in quantities)


def _shared_frame(clauses: Sequence[Clause]) -> DeepTree | None:
    """As in "Where and when do you want to go?" and "What is your name and your address?"."""
    asked = [wh for each in clauses if (wh := each.tree.child("wh"))]
    if len(asked) < len(clauses) or any(each.negative for each in clauses):
        return None
    first = clauses[0]
    frames = [each.tree.swapping(wh, None) for each, wh in zip(clauses, asked, strict=True)]
    if _are_alike(frames) and all(map(_asks_circumstance, asked)) and first.subject:
        is_stranded = any(not each.children for each in first.adjuncts)
        return None if is_stranded else first.tree.swapping(asked[0], _list("and", asked))
    subjects = [each.subject for each in clauses if each.subject and len(each.tree.children) == 2]
    if len(subjects) < len(clauses) or first.tree.word != "is" or not _are_alike(asked):
        return None
    if not all(map(_can_be_listed, subjects)) or len({each.determiner for each in subjects}) > 1:
        return None
    return first.tree.swapping(subjects[0], _list("and", subjects))


def _asks_circumstance(wh: DeepTree) -> bool:
    """ "When" and "what time" fit one frame, and "what" and "when" do not."""
    last = wh.children[-1].lexeme
    return last in ("when", "where", "time", "day", "date") or wh.children[0].category != "wh"


def _of_tails(clauses: Sequence[Clause]) -> DeepTree | None:
    """As in "I turned on the lamp and the fan" and "You spent $4 at Aldi and $9 at Tesco"."""
    first = clauses[0]
    heads = [each.tree.with_children(*_split(each.tree)[0]) for each in clauses]
    if not _are_alike(heads) or any(n.lexeme in LISTS["limits"] for c in clauses for n in c.nodes):
        return None
    subject = first.subject
    if subject and not (is_definite(subject) or subject.lexeme == "there" or _is_nobody(subject)):
        return None
    return _Tails(first).of([each.tree for each in clauses], analyse(heads[0]).denies)


def _is_nobody(subject: DeepTree) -> bool:
    return subject.determiner == "no" or subject.lexeme in ("nobody", "nothing")


def _split(tree: DeepTree) -> tuple[Phrases, Phrases]:
    """What comes before the verb, and what comes after."""
    before = tuple(child for child in tree.children if child.role in PLACES)
    return before, tuple(child for child in tree.children if child.role not in PLACES)


class _Tails:
    """Makes a list of what follows the verb, in the clause or in its infinitive."""

    def __init__(self, clause: Clause) -> None:
        self._clause = clause

    def of(self, verbs: Sequence[DeepTree], is_denied: bool) -> DeepTree | None:
        tails = [_split(verb)[1] for verb in verbs]
        shared = _shared_start(tails, self._clause)
        start, items = tails[0][:shared], [tail[shared:] for tail in tails]
        if not all(items):
            return None
        is_denied = is_denied or any(is_denial(node) for each in start for node in each.walk())
        end = _shared_end(items)
        items = [item[: len(item) - len(end)] for item in items]
        if all(len(item) == 1 and item[0].role == "complement" for item in items):
            made = self._of_infinitives([item[0] for item in items], is_denied)
        elif self._are_parallel(verbs[0], start, items):
            word = self._conjunction(items, is_denied)
            made = _list(word, items) if word else None
        else:
            made = None
        return made and verbs[0].with_children(*_split(verbs[0])[0], *start, made, *end)

    def _of_infinitives(self, verbs: Sequence[DeepTree], is_denied: bool) -> DeepTree | None:
        if _are_alike([each.with_children(*_split(each)[0]) for each in verbs]):
            return self.of(verbs, is_denied)
        clause, inner = self._clause, [analyse(each) for each in verbs]
        if is_denied or clause.asks or clause.verb not in LISTS["intentions"]:
            return None
        if len({each.verb for each in inner}) < len(inner) or len(inner) > _MOST_VERBS:
            return None
        if any(each.negative or each.complement or each.auxiliaries != ["to"] for each in inner):
            return None
        first, *others = verbs
        return coordinate("and", [first, *(v.with_children(*_split(v)[1]) for v in others)])

    def _conjunction(self, items: Sequence[Phrases], is_denied: bool) -> str:
        clause = self._clause
        if is_denied:
            is_plain = not any(node.lexeme in LISTS["universal"] for node in clause.nodes)
            is_plain &= not any(is_denial(n) for item in items for p in item for n in p.walk())
            return "or" if is_plain and len(items[0]) == 1 else ""
        if clause.asks:
            return "or"
        if {"could", "may", "might"}.intersection(clause.auxiliaries):
            return "or" if clause.force == "offer" or "could" in clause.auxiliaries else ""
        if "can" in clause.auxiliaries:
            # "You can have A and B" allows both at once, and "or" may allow only one.
            is_choice = clause.force == "offer" and len(items[0]) == 1
            is_choice = is_choice and bool(clause.subject and clause.subject.lexeme == "you")
            return "or" if items[0][0].role == "adjunct" or is_choice else ""
        return "and"

    def _are_parallel(self, verb: DeepTree, start: Phrases, items: Sequence[Phrases]) -> bool:
        roles = {tuple(phrase.role for phrase in item) for item in items}
        if len(roles) > 1 or not set(*roles) <= {"object", "predicate", "adjunct"}:
            return False
        if any(each.role == "adjunct" and not each.children for item in items for each in item):
            return False
        if any(node.role in ("relative", "aside") for item in items for node in item[-1].walk()):
            return False
        is_single, clause = len(items[0]) == 1, self._clause
        if is_single and (clause.attribute or any(_is_bare_amount(item[0]) for item in items)):
            return False  # "The price is $4 and $9"
        # Steps are told one by one: "Turn left. Turn right."
        is_step = clause.force in ("inform", "report") and clause.verb not in LISTS["collecting"]
        is_timed = not is_single and all(is_time(item[-1]) for item in items)
        if clause.tree.mood == "imperative" and (is_step or not is_single) and not is_timed:
            return False
        # "I moved it to the table and the shelf" leaves it in both places.
        has_object = any(each.role == "object" for each in start)
        is_repeatable = all(is_time(item[-1]) for item in items) and not any(
            each.word in LISTS["events"] for each in start
        )
        if has_object and not clause.stative and not is_repeatable:
            return False
        return _are_heard_apart(items) and _fit_one_verb(clause, verb, items)


def _are_heard_apart(items: Sequence[Phrases]) -> bool:
    """Whether each item is a whole phrase, of which no part carries over to another."""
    nodes = [[node for each in item for node in each.walk()] for item in items]
    denied = [any(map(is_denial, each)) for each in nodes]
    if any(denied[:-1]) and not all(denied):
        return False  # "is not yet approved and under review"
    values = [[node.value for node in each if node.value >= 0] for each in nodes]
    if any(one[-1:] == other[:1] != [] for one, other in pairwise(values)):
        return False  # "the lid to plate 2 and plate 2 to the rack"
    first, second = items[0][0], items[1][0]
    if first.described and not first.children and second.trait in ("", "plural"):
        return second.described  # "silk ties and scarves"
    is_idiom = not first.determiner and (first.child("adjunct") or first.role == "predicate")
    if _are_alike([linearize(item[0])[0] for item in items]) and (is_idiom or _has_name(first)):
        return False  # "hold of A and hold of B", "George 5 mg at 1 and George 5 mg at 5"
    spans = {any(n.trait == "quantity" for n in item[-1].walk()) for item in items if len(item) > 1}
    return len(spans) < 2  # "a board for Maya and skis for two days"


def _has_name(phrase: DeepTree) -> bool:
    return bool(phrase.children) and linearize(phrase)[0].trait in ("name", "person")


def _shared_start(tails: Sequence[Phrases], clause: Clause) -> int:
    """How many phrases are said once. "2 tablets" is said again, or it would be two in all."""
    # "There is a train at 2 and at 3" is two trains, as nothing is at two times.
    is_timetable = clause.stative and all(len(t) == 2 and _is_hour(t[1]) for t in tails)
    for at, phrases in enumerate(zip(*tails, strict=False)):
        first = phrases[0]
        is_one = is_definite(first) or (is_timetable and first.determiner in LISTS["a"])
        if not _are_alike(phrases) or not (is_one or first.role == "adverb"):
            return at
    return min(map(len, tails))


def _is_hour(phrase: DeepTree) -> bool:
    return phrase.lexeme == "at" and is_time(phrase)


def _shared_end(items: Sequence[Phrases]) -> Phrases:
    """What follows a list of objects: "the cup and the spoon on the tray"."""
    ends = [item[1:] for item in items]
    if len(set(map(len, ends))) > 1 or any(item[0].role != "object" for item in items):
        return ()
    if any(_is_bare_amount(item[0]) for item in items) or not all(map(is_definite, ends[0])):
        return ()
    return ends[0] if all(map(_are_alike, zip(*ends, strict=True))) else ()


def _is_bare_amount(phrase: DeepTree) -> bool:
    if phrase.role == "adjunct":
        return phrase.lexeme not in ("at", "on") and _is_bare_amount(phrase.children[0])
    return phrase.trait == "amount" and not phrase.children and phrase.word == "{}"


def _fit_one_verb(clause: Clause, verb: DeepTree, items: Sequence[Phrases]) -> bool:
    """Whether the verb means the same with each, as it does not in "took the bus and a photo"."""
    skeletons = {tuple(n.lexeme for phrase in item for n in phrase.walk()) for item in items}
    if len(skeletons) == 1:
        return True  # one sentence, with other values
    firsts = [item[0] for item in items]
    if firsts[0].role == "adjunct":
        return len(items[0]) == 1 and _fit_as_adjuncts(clause, verb, firsts)
    if any(each.category not in ("noun", "value") for each in firsts):
        return False
    if len({each.lexeme for each in firsts}) == 1:
        # "a room at the Ritz" and "a room for two" may be one room.
        is_vague = firsts[0].determiner in LISTS["a"] and _are_alike(firsts)
        return not is_vague and (len(items[0]) == 1 or all(is_time(item[-1]) for item in items))
    if len(items[0]) > 1 or any(map(_is_bare_value, firsts)):
        return False  # "You paid $40 and Acme"
    if _lends_adjective(firsts):
        return False
    if verb.lexeme == "be":
        return len({(bool(each.children), bool(each.determiner)) for each in firsts}) == 1
    has_articles = all(each.determiner for each in firsts) and verb.lexeme not in LISTS["light"]
    return verb.lexeme in LISTS["having"] or has_articles


def _is_bare_value(phrase: DeepTree) -> bool:
    return phrase.category == "value" and not phrase.children and phrase.trait != "quantity"


def _lends_adjective(objects: Sequence[DeepTree]) -> bool:
    """In "free parking and wifi", the wifi is free too."""
    bare = [at for at, each in enumerate(objects) if not each.children and is_definite(each)]
    return bool(bare) and any(each.children for each in objects[: bare[-1]])


def _fit_as_adjuncts(clause: Clause, verb: DeepTree, adjuncts: Sequence[DeepTree]) -> bool:
    prepositions = {each.lexeme for each in adjuncts}
    if len({kind_of(each) for each in adjuncts}) > 1:
        return False  # a day and an hour may well be those of one event
    if len(prepositions) == 1:
        return not any(each.children[0].category == "value" for each in adjuncts)
    if prepositions & {*_JOURNEY, *PREPOSITIONAL.get(verb.lexeme, ())}:
        return False
    if clause.stative or "can" in clause.auxiliaries:
        return True
    is_place = prepositions <= LISTS["places"] and all(a.children[0].determiner for a in adjuncts)
    return all(map(is_time, adjuncts)) or (is_place and not any(map(is_time, adjuncts)))


def _list(conjunction: str, items: Sequence[Phrases] | Sequence[DeepTree]) -> DeepTree:
    """The items under one conjunction, after their preposition if they share it."""
    phrases = [
        item if isinstance(item, DeepTree) else item[0] if len(item) == 1 else _phrases(item)
        for item in items
    ]
    first = phrases[0]
    if first.category == "preposition" and len({each.lexeme for each in phrases}) == 1:
        return first.with_children(coordinate(conjunction, [each.children[0] for each in phrases]))
    return coordinate(conjunction, phrases)


def _phrases(item: Phrases) -> DeepTree:
    return DeepTree("phrases", "phrases", item[0].role, item)
