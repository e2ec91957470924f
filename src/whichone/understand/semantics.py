"""Stage 3: a parse tree to an uninstantiated concept graph."""

from dataclasses import dataclass, field, replace

from whichone.understand.graph import SPEAKER, Concept, ConceptGraph, Constraint, Viewpoint
from whichone.understand.mentions import Mention, read_mention, read_qualities
from whichone.understand.syntax.grammar import Grammar
from whichone.understand.syntax.parser import Attachment, ParseTree
from whichone.understand.syntax.phrases import Phrase
from whichone.words.nouns import Nouns

# Matchers that put things in order, so that an ordinal can count along them.
_ORDERED = frozenset(
    """left right top bottom front back end nearest furthest closest farthest from biggest smallest
    tallest shortest longest widest narrowest thickest thinnest darkest lightest""".split()
)
# A place said of a companion is a relation to its owner: "a desk with a chair on the left".
_AS_RELATION = {
    "left": "left_of",
    "right": "right_of",
    "top": "on",
    "front": "front_of",
    "back": "behind",
    "middle": "middle_of",
    "end": "end_of",
    "bottom": "under",
}
_AS_PLACE = {relation: place for place, relation in _AS_RELATION.items()} | {"above": "top"}
_PARTITIVE = frozenset({"of", "among", "in", "from"})
_SUPERLATIVES = {"nearest": "closest", "furthest": "farthest"}
_SETS = frozenset({"row", "line", "group", "set", "pair", "stack", "pile", "cluster", "bunch"})
_WITHIN_SET = frozenset({"left_of", "right_of", "middle_of", "end_of"})
_ENTRANCE, _CENTRE = Concept("door"), Concept("room")


@dataclass(slots=True, eq=False)
class _Arc:
    constraint: Constraint
    landmarks: list["_Node"] = field(default_factory=list)
    alternatives: bool = False  # the landmarks were joined by "or"


@dataclass(slots=True, eq=False)
class _Node:
    mention: Mention
    arcs: list[_Arc] = field(default_factory=list)
    owner: "_Node | None" = None  # what "it" means in a phrase that describes this node
    tie: _Arc | None = None  # the arc from the owner, if that only says "with"


def concept_graph(tree: ParseTree, grammar: Grammar, nouns: Nouns) -> ConceptGraph:
    return _Builder(tree, grammar, nouns).graph()


class _Builder:
    def __init__(self, tree: ParseTree, grammar: Grammar, nouns: Nouns) -> None:
        self._grammar, self._nouns = grammar, nouns
        self._phrases = tree.phrases
        self._target = _Node(Mention())
        self._mentioned = False
        self._also: list[_Node] = []
        self._views: dict[str, _Node] = {}
        self._nodes: dict[int, _Node] = {}
        self._arcs: dict[int, tuple[_Node, _Arc]] = {}
        self._earlier: list[_Node] = []  # what was mentioned before the target
        self._awaited: _Node | None = None  # the subject of "to its left is..."
        self._latest: _Node | None = None  # the last landmark, which "it" may mean
        for index, (phrase, attachment) in enumerate(
            zip(tree.phrases, tree.attachments, strict=True)
        ):
            if phrase.category == "mention":
                self._add_mention(index, phrase, attachment)
            elif phrase.category != "view":
                self._add_modifier(index, phrase, attachment)
            elif phrase.key in ("entering", "centred"):
                spot = _ENTRANCE if phrase.key == "entering" else _CENTRE
                self._views["standing"] = _Node(Mention(spot.noun))

    def graph(self) -> ConceptGraph:
        self._turn_to_pointed_landmark()
        target = self._target
        if not target.mention.noun and (target.mention.anaphor or not self._mentioned):
            self._take_noun_from_earlier()
        targets = tuple(self._concept(node, target.mention.noun) for node in (target, *self._also))
        if not targets[0].noun and not targets[0].constraints and targets[0].quantity != "all":
            return ConceptGraph(())
        views = {key: self._concept(node, target.mention.noun) for key, node in self._views.items()}
        return ConceptGraph(targets, Viewpoint(views.get("looking"), views.get("standing")))

    def _turn_to_pointed_landmark(self) -> None:
        """ "There is a book on this table" is about the table."""
        subject = self._target
        for arc in subject.arcs if subject.mention.indefinite else ():
            if len(arc.landmarks) == 1 and arc.landmarks[0].mention.pointed:
                subject.arcs.remove(arc)
                self._target = arc.landmarks[0]
                self._target.arcs.append(_Arc(arc.constraint._replace(inverse=True), [subject]))
                return

    def _take_noun_from_earlier(self) -> None:
        """ "Facing the beds, the left one" is a bed."""
        target = self._target
        used = {
            landmark.mention.noun
            for arc in target.arcs
            for landmark in arc.landmarks
            if landmark not in self._earlier
        }
        earlier = [
            node
            for node in self._earlier
            if node.mention.noun not in (*used, "", SPEAKER.noun)
            and self._nouns.singular(node.mention.noun) not in self._nouns.structural
            and (node.mention.quantity == "several" or node.owner is None or node.tie)
        ]
        if earlier:
            node = max(reversed(earlier), key=lambda node: node.mention.quantity == "several")
            target.mention.noun = node.mention.noun
            if node.owner in (None, target):
                target.arcs = [arc for arc in target.arcs if node not in arc.landmarks]
                target.mention.qualities += node.mention.qualities
                target.arcs += node.arcs

    def _add_modifier(self, index: int, phrase: Phrase, attachment: Attachment) -> None:
        if attachment.role == "destination":
            host = _Node(Mention())
        elif attachment.role == "fronted":
            host = self._awaited = self._aside(Mention())
        else:
            host = self._nodes.get(attachment.host, self._target)
        if "fix" in phrase.links:
            _retract(host, phrase.category)
        negated = "not" in phrase.links or "nor" in phrase.before
        if phrase.category in ("predicate", "corner"):
            qualities = read_qualities(phrase, self._grammar)
            host.mention.qualities += [q._replace(negated=q.negated != negated) for q in qualities]
            return
        ordinals = [self._grammar.ordinals[w] for w in phrase.words if w in self._grammar.ordinals]
        ordinal, context = (*ordinals, 0)[0], _content(phrase.before)
        arc = _Arc(Constraint(phrase.key, phrase.words, (), negated, False, ordinal, context))
        if (
            phrase.key in ("to", "from")
            and not _complete_superlative(host, arc)
            and phrase.key == "to"
        ):
            host = _Node(Mention())
        if phrase.key == "without":
            arc.constraint = arc.constraint._replace(matcher="with", negated=not negated)
        if phrase.category == "relation":
            host.arcs.append(arc)
            self._arcs[index] = (host, arc)
        else:
            self._add_place(host, arc, phrase)

    def _add_place(self, host: _Node, arc: _Arc, phrase: Phrase) -> None:
        backlink = phrase.category == "backlink"
        relation = phrase.key if backlink else _AS_RELATION.get(phrase.key)
        if relation and host.owner and (backlink or host.tie):
            arc.constraint = arc.constraint._replace(matcher=relation)
            _invert(host, arc)
        elif not backlink or phrase.key in _AS_PLACE:
            place = _AS_PLACE[phrase.key] if backlink else phrase.key
            host.mention.qualities.append(arc.constraint._replace(matcher=place))

    def _add_mention(self, index: int, phrase: Phrase, attachment: Attachment) -> None:
        mention = read_mention(phrase, self._grammar, self._nouns)
        if phrase.key == "viewer":
            mention.noun = SPEAKER.noun
        node = self._nodes[index] = _Node(mention)
        role = attachment.role
        if role in ("landmark", "conjunct"):
            self._earlier += [] if self._mentioned else [node]
            self._add_landmark(index, node, attachment.host)
        elif role in ("target", "same", "new_target"):
            if role == "new_target":
                self._latest, self._target, self._mentioned = self._target, _Node(Mention()), False
            self._mention_target(mention, phrase)
            self._nodes[index] = self._target
        elif role == "correction":
            self._nodes[index] = self._nodes[attachment.host]
            _correct(self._nodes[index], mention)
        elif role == "also":
            mention.noun = mention.noun or self._target.mention.noun
            self._target.mention.noun = self._target.mention.noun or mention.noun
            self._also.append(node)
        elif role == "except":
            self._target.arcs.append(_Arc(Constraint("is", negated=True), [node]))
        else:
            self._nodes[index], self._awaited = self._awaited or self._aside(mention), None
            self._nodes[index].mention = mention

    def _aside(self, mention: Mention) -> _Node:
        return _Node(mention, owner=self._target, tie=_Arc(Constraint("with")))

    def _mention_target(self, mention: Mention, phrase: Phrase) -> None:
        known, commanded = self._target.mention, not {"command", "verb"}.isdisjoint(phrase.links)
        known.qualities += [q for q in mention.qualities if q not in known.qualities]
        known.indefinite = mention.indefinite and not self._mentioned and not commanded
        known.ordinal, known.anaphor = mention.ordinal or known.ordinal, mention.anaphor
        narrower = self._nouns.fit(known.noun, mention.noun) >= 0.8 and " " in mention.noun
        if mention.noun and (not known.noun or narrower or known.quantity == "several"):
            known.noun = mention.noun
        if phrase.key != "pronoun" or phrase.words == ("it",):
            known.quantity, known.number = mention.quantity, mention.number
        # "There is a chair..." introduces one particular chair; "bring a chair" takes any.
        introduced = self._mentioned or not {"there", "be"}.isdisjoint(phrase.links)
        if known.quantity == "any" and introduced:
            known.quantity = "one"
        self._mentioned = True

    def _add_landmark(self, index: int, node: _Node, governor: int) -> None:
        phrase = self._phrases[index]
        if governor not in self._arcs:
            if phrase.key != "pronoun":
                self._views.setdefault(self._phrases[governor].key, node)
                self._latest = node
            return
        host, arc = self._arcs[governor]
        if self._refers_back(phrase, node, host):
            if host.owner:
                host.arcs[:] = [other for other in host.arcs if other is not arc]
                _invert(host, arc)
            elif self._latest and self._latest is not host:
                arc.landmarks.append(_Node(self._latest.mention))
            return
        negated = node.mention.absent or phrase.words[0] == "nothing" or "not" in phrase.links
        if arc.landmarks and arc.constraint.matcher == "middle_of":
            arc.constraint = arc.constraint._replace(matcher="between")
        if arc.landmarks and arc.constraint.matcher != "between":
            either = "or" in phrase.links and not arc.constraint.negated
            arc = _Arc(arc.constraint, alternatives=either)
            host.arcs.append(arc)
        if negated:
            arc.constraint = arc.constraint._replace(negated=True)
        arc.landmarks.append(node)
        node.owner, self._latest = host, node
        node.tie = arc if arc.constraint.matcher == "with" else None

    def _refers_back(self, phrase: Phrase, node: _Node, host: _Node) -> bool:
        if phrase.key == "pronoun":
            return True
        target, noun = self._target.mention.noun, node.mention.noun
        is_aside = host.tie is not None and not host.tie.landmarks
        pointing = node.mention.pointed or (is_aside and phrase.words[0] == "the")
        return bool(
            pointing and host.owner and (not noun or (target and self._nouns.fit(noun, target)))
        )

    def _concept(self, node: _Node, inherited: str, is_landmark: bool = False) -> Concept:
        mention = replace(node.mention, qualities=list(node.mention.qualities))
        arcs = self._without_partitives(mention, node.arcs, is_landmark)
        noun = mention.noun or (inherited if node is not self._target and mention.anaphor else "")
        constraints = mention.qualities
        for position, arc in enumerate(arcs):
            # A relation with no landmark shares the next one's: "above and left of the desk".
            following = arcs[position : position + 2]
            nodes = next((other.landmarks for other in following if other.landmarks), [])
            nodes = nodes[: 2 if arc.constraint.matcher == "between" else 1]
            landmarks = tuple(self._concept(n, noun or inherited, True) for n in nodes)
            if landmarks:
                _join(constraints, arc.constraint._replace(landmarks=landmarks), arc.alternatives)
        constraints = _counted(constraints, mention.ordinal)
        return Concept(noun, tuple(constraints), mention.quantity, mention.number)

    def _without_partitives(
        self, mention: Mention, arcs: list[_Arc], is_landmark: bool
    ) -> list[_Arc]:
        """Fold "of the two desks" into "the smaller", and "of the bed" into "the side"."""
        kept = []
        for arc in arcs:
            whole = arc.landmarks[0] if arc.landmarks else None
            matcher, noun = arc.constraint.matcher, mention.noun
            if whole is None or (arc.constraint.negated and matcher in _PARTITIVE):
                kept.append(arc)
                continue
            several = whole.mention.quantity in ("several", "all")
            alike = bool(noun) and self._nouns.fit(noun, whole.mention.noun or noun) >= 0.3
            is_part = is_landmark and (noun in self._nouns.parts or not self._nouns.is_thing(noun))
            is_set = whole.mention.noun in _SETS or (several and alike and not whole.mention.other)
            if is_set and matcher in _WITHIN_SET and not arc.constraint.inverse:
                # "The chair at the end of the row", "on the left of the two chairs".
                mention.qualities.append(arc.constraint._replace(matcher=_AS_PLACE[matcher]))
                kept += whole.arcs
            elif matcher == "middle_of" and several:
                kept.append(_Arc(arc.constraint._replace(matcher="between"), arc.landmarks))
            elif matcher in _PARTITIVE and whole.mention.noun in _SETS:
                kept += whole.arcs
            elif matcher not in _PARTITIVE:
                kept.append(arc)
            elif (several and (alike or (matcher == "from" and not noun))) or (
                matcher == "of" and (not noun or is_part)
            ):
                mention.noun = whole.mention.noun or noun
                mention.qualities += whole.mention.qualities
                kept += whole.arcs
            else:
                kept.append(arc)
        return kept


def _content(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for word in words if word not in (",", ".", "is", "that", "which"))


def _complete_superlative(node: _Node, arc: _Arc) -> bool:
    """Make "the closest chair to the door" mean "the chair closest to the door"."""
    for quality in node.mention.qualities:
        if quality.matcher in _SUPERLATIVES:
            node.mention.qualities.remove(quality)
            arc.constraint = arc.constraint._replace(
                matcher=_SUPERLATIVES[quality.matcher],
                words=quality.words + arc.constraint.words,
                negated=quality.negated,
            )
            return True
    return False


def _invert(node: _Node, arc: _Arc) -> None:
    """Turn "X (with) node, node under it" into one arc from X."""
    assert node.owner is not None
    negated = node.mention.absent or arc.constraint.negated
    if node.tie is None:
        return  # the owner already stands in a stated relation to the node
    if node.tie in node.owner.arcs:
        node.owner.arcs.remove(node.tie)
    negated = negated or node.tie.constraint.negated
    inverse = arc.constraint._replace(inverse=True, negated=negated)
    node.owner.arcs.append(_Arc(inverse, [node]))


def _retract(node: _Node, category: str) -> None:
    if category == "relation" and node.arcs:
        node.arcs.pop()
    elif node.mention.qualities:
        node.mention.qualities.pop()
    elif node.arcs:
        node.arcs.pop()


def _correct(node: _Node, mention: Mention) -> None:
    """What was said later replaces what it contradicts; a new noun replaces everything."""
    old = node.mention
    if mention.noun and old.noun and mention.noun != old.noun:
        node.arcs.clear()
        old.qualities.clear()
    elif mention.qualities:
        colours = {quality.matcher == "colour" for quality in mention.qualities}
        old.qualities = [q for q in old.qualities if (q.matcher == "colour") not in colours]
    old.noun = mention.noun or old.noun
    old.qualities += mention.qualities
    old.quantity, old.number = mention.quantity, mention.number
    old.ordinal = mention.ordinal


def _join(constraints: list[Constraint], arc: Constraint, alternative: bool) -> None:
    """Add an arc, or merge it with the one that it completes: "closer to X than to Y"."""
    last = constraints[-1] if constraints else None
    if last and last.landmarks and alternative:
        constraints[-1] = last._replace(
            matcher="either", landmarks=(Concept("", (last,)), Concept("", (arc,)))
        )
    elif arc.matcher != "than":
        constraints.append(arc)
    elif last and last.matcher in ("closest", "farthest") and len(last.landmarks) == 1:
        pair = (*last.landmarks, *arc.landmarks)
        ordered = pair if last.matcher == "closest" else pair[::-1]
        constraints[-1] = last._replace(matcher="closer_than", landmarks=ordered)


def _counted(constraints: list[Constraint], ordinal: int) -> list[Constraint]:
    """Give a noun phrase's ordinal to what it counts along: "the second chair from the door"."""
    if ordinal:
        for index, constraint in enumerate(constraints):
            if constraint.matcher in _ORDERED and not constraint.ordinal:
                constraints[index] = constraint._replace(ordinal=ordinal)
                break
        else:
            constraints.append(Constraint("nth", ordinal=ordinal))
    return [
        c._replace(matcher="closest" if c.ordinal else "at") if c.matcher == "from" else c
        for c in constraints
    ]
