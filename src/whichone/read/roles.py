"""The words of one step, to a deed whose roles the grammar has read."""

from collections.abc import Sequence

from whichone.meaning.concepts import LISTENER, SPEAKER, UNSAID, Concept, Span
from whichone.meaning.requests import Role, StepReading
from whichone.meaning.utterances import Force, Parse, Step, Utterance
from whichone.read.acts.commands import without_device
from whichone.read.descriptions import parses_of
from whichone.read.lists import TABLES, WORDS
from whichone.read.predicates import as_description, of_any_one, split_partitive, state_in
from whichone.read.semantics.mentions import whose
from whichone.read.syntax.lexer import Lexer
from whichone.read.syntax.phrases import segment
from whichone.read.syntax.tokens import Token, WordClasses
from whichone.read.syntax.trees import ParseTree, Phrase
from whichone.read.tagging.frames import StepFrame
from whichone.read.unread import COMMAND
from whichone.read.views import person_of, seen_by
from whichone.words.text import Word

_SIDES = ("left_of", "right_of", "front_of", "behind", "top", "bottom")
_STATE = frozenset({"STATE"})
_HALVES = {"far": "behind", "near": "front_of"}


def span_of(words: Sequence[Word]) -> Span:
    return (words[0].span[0], words[-1].span[1]) if words else UNSAID


class RoleReader:
    """Reads with one scene's words in mind."""

    def __init__(self, classes: WordClasses, is_hasty: bool = False) -> None:
        self._classes, self._grammar, self._lexer = classes, classes.grammar, Lexer(classes)
        self._is_hasty = is_hasty

    def described(self, words: list[Word]) -> list[Parse]:
        return self._parses(self._lexer.tokens(words), "description", Step())

    def tokens(self, words: list[Word]) -> list[Token]:
        return self._lexer.tokens(words) if words else []

    def phrases(self, tokens: list[Token]) -> Sequence[Phrase]:
        return segment(tokens, self._grammar, 1)[0].phrases

    def themes(self, frame: StepFrame, force: Force) -> list[Parse]:
        """Empty if the step has none, and its words imply no device."""
        said = frame.words("verb")
        verb = " ".join(word.text for word in said)
        step = Step(verb=verb, action=frame.action, span=span_of(said))
        source = frame.words("source")
        if source and source[0].text not in WORDS.source_openers:  # "search the fridge for..."
            source.insert(0, Word("from", source[0].span))
        source = _as_place(source)
        described = frame.words("theme") + source * bool(frame.words("theme"))
        is_part = False
        if force == "question":
            is_part, described = split_partitive(described)
            described = as_description(described)
        own, verbs, values = map(self.tokens, (described, said, frame.words("value", "goal")))
        own, device = without_device(verbs, own, values, force, self._classes.vocabulary)
        if not (own or device):
            return []
        step = step.replace(device=device, settings=span_of(frame.words("value")))
        parses, rest = self._filler(own, force, step), self.tokens(list(frame.afterthought))
        if source:
            parses = [p for p in parses if not _misplaces_source(p, span_of(source))] or parses
        if is_part:
            return [each.with_themes(lambda t: (t.replace(reference="same"),)) for each in parses]
        themes = parses[0].utterance.graph.targets
        is_open = any(each.quantity != "one" for each in themes) or (
            rest and rest[0].text in WORDS.correcting
        )
        if is_open and any(each.symbols & {"NOUN", "ONE", "NAME"} for each in rest):
            return self._filler([*own, self._classes.token(",", rest[0].span), *rest], force, step)
        return parses

    def deed(self, frame: StepFrame, themes: list[Parse], text: str) -> StepReading:
        roles: dict[Role, Sequence[Parse]] = {"theme": themes}
        inward = [word for word in frame.words("verb")[1:] if word.text in ("in", "inside")]
        place = frame.words("goal") or inward * (frame.action == "put")
        relation, roles["goal"], side = self.goal(place)
        tool = frame.words("tool")
        roles["tool"] = (
            self._landmarks(self.tokens(tool[tool[0].text in WORDS.tool_openers :])) if tool else []
        )
        value = frame.words("value") or frame.words("goal") * (not roles["goal"])
        if frame.action == "whether" and value:
            claim = self.described(value)
            is_read = claim[0].utterance.graph.targets and not claim[0].utterance.unread
            roles["claim"] = claim if is_read else self.described(of_any_one(value))
        verb = " ".join(word.text for word in frame.words("verb"))
        if not roles["goal"] and verb in TABLES["implied_goals"]:
            relation, noun = TABLES["implied_goals"][verb]
            roles["goal"] = _plain(Concept(noun))
        source, filled = frame.words("source"), {role: each for role, each in roles.items() if each}
        said = text[slice(*span_of(value))].strip(" ,.")
        return StepReading(
            frame.action,
            verb,
            filled,
            relation,
            span_of(source) if source else None,
            said,
            side=side,
            place=span_of(place),
        )

    def goal(self, words: list[Word]) -> tuple[str, list[Parse], str]:
        """Its relation, what that is to, and which side of it. There is none in "to the left"."""
        words = [word for word in words if word.text not in WORDS.headings or word is words[-1]]
        said = [word.text for word in words if word.text not in WORDS.pauses]
        if not said:
            return "", [], ""
        if said[-1] in WORDS.recipients and (len(said) == 1 or said[-2] in WORDS.handing):
            return "at", _plain(SPEAKER), ""
        if said[-1] == "there" and WORDS.beside_there.issuperset(said[:-1]):
            relation = self._grammar.glossary.relation_named(said[0])
            there = _plain(Concept("", reference="there", span=span_of(words)))
            return relation * (said[0] in WORDS.goal_openers), there, ""
        if said[0] in ("on", "at", "to") and said[2:4] == ["side", "of"] and whose((said[1],)):
            # "On your side of the tray" is at its front, as you see it.
            person = LISTENER if said[1] in WORDS.listeners else SPEAKER
            return "on", seen_by(person, self._landmarks(self.tokens(words[4:]))), "front_of"
        return self._related(self.tokens(words), said[0])

    def _related(self, tokens: list[Token], opener: str) -> tuple[str, list[Parse], str]:
        first = next(iter(self.phrases(tokens)), None)
        if first is None or first.category == "mention":
            return TABLES["arrivals"].get(opener, "at"), self._landmarks(tokens), ""
        rest = [
            token for token in tokens if token.span > first.span and token.span[0] >= first.span[1]
        ]
        if len(rest) == 2 and rest[0].text in WORDS.owners and rest[1].text in WORDS.viewed:
            return "", [], ""  # "behind my back" names no thing
        relation, side = _placing(first)
        if first.category not in ("relation", "backlink"):
            relation = "on"  # "in the top left corner of the table"
        elif not rest:  # "put the apple inside"
            return relation, _plain(Concept("", reference="same", span=first.span)), ""
        parses = self._landmarks(rest) if rest else []
        if first.key in _SIDES and whose(first.words):  # "on your left of the tray"
            parses = seen_by(person_of(first), parses)
        if parses and not any(token.symbols & {"ONE", "PRONOUN"} for token in rest):
            return (*_innermost(relation, parses), side)
        return relation * bool(rest), parses, side

    def _landmarks(self, tokens: list[Token]) -> list[Parse]:
        parses = self._filler(tokens, "request", Step())
        return parses if parses[0].utterance.graph.targets else []

    def _filler(self, tokens: list[Token], force: Force, step: Step) -> list[Parse]:
        """The grammar sees that a verb came first, but not which."""
        verb = self._classes.with_symbols(Token("take", COMMAND, 0.0, step.span), COMMAND)
        first, *others = self._parses([verb, *tokens], force, step)
        return [first, *[each for each in others if each.utterance.graph.targets]]

    def _parses(self, tokens: list[Token], force: Force, step: Step) -> list[Parse]:
        scene = self._classes.vocabulary
        if at := state_in([each.text for each in tokens]):
            tokens = [
                *tokens[:at],
                self._classes.with_symbols(tokens[at], _STATE),
                *tokens[at + 1 :],
            ]
        return list(parses_of(tokens, force, step, self._grammar, scene, self._is_hasty))


def _placing(phrase: Phrase) -> tuple[str, str]:
    """The relation that a goal's first phrase asks for, and the side of the goal."""
    key, words = phrase.key, phrase.words
    if key == "to":
        return TABLES["arrivals"].get(words[-1], "at"), ""
    if "side" in words and (key == "across" or "other" in words):
        key = "behind" if "far" in words else "other_side_of"
    is_within = words[0] in ("on", "in") and "side" in words
    is_within |= words[0] in ("on", "in", "at") and not WORDS.regions.isdisjoint(words)
    if key in _SIDES and is_within:  # "on the left side of the table"
        halves = [half for half, own in TABLES["halves"].items() if set(own.split()) & set(words)]
        depth = [_HALVES[half] for half in halves if "corner" in words]
        return "in" if words[0] == "in" and not depth else "on", " ".join([key, *depth])
    return TABLES["destinations"].get(key, key), ""


def _as_place(source: list[Word]) -> list[Word]:
    """What is taken "out of" a thing is in it."""
    is_inside = [word.text for word in source[:2]] == ["out", "of"]
    return [source[0].through(source[1], "in"), *source[2:]] if is_inside else source


def _misplaces_source(parse: Parse, source: Span) -> bool:
    """Whether it makes "the PCB off the tray" a tray, or says only where an exception is from."""
    said = parse.utterance
    targets = said.graph.targets
    is_passed = any(start < source[0] for start, _ in said.unread)
    denied = (c for each in targets for c in each.constraints if c.negated and c.span < source)
    is_exception = any(
        m.span[0] >= source[0] for c in denied for x in c.landmarks for m in x.walk()
    )
    return is_exception or (is_passed and any(each.span[0] >= source[0] for each in targets))


def _innermost(relation: str, parses: list[Parse]) -> tuple[str, list[Parse]]:
    """ "In front and to the right of the TV" is about the TV, and no thing beside it."""
    place, *others = parses[0].utterance.graph.targets
    inner = [each for each in place.constraints if len(each.landmarks) == 1 and not each.negated]
    if place.noun or others or not inner:
        return relation, parses
    landmark = parses[0].with_themes(lambda _: inner[0].landmarks)
    return relation if relation in ("on", "in") else inner[0].matcher, [landmark]


def _plain(concept: Concept) -> list[Parse]:
    return [Parse(Utterance("request", (Step((concept,)),)), 1.0, ParseTree())]
