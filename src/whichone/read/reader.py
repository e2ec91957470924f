"""Text to its likeliest utterances, or to a whole request."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property, reduce
from heapq import nlargest
from itertools import pairwise, product
from typing import cast

from whichone.meaning.concepts import Concept, Span
from whichone.meaning.requests import Request, StepReading
from whichone.meaning.utterances import Force, Parse, Response, Step, Utterance
from whichone.read.acts.amendments import split_amendment
from whichone.read.acts.responses import split_response
from whichone.read.descriptions import MOST_GRAPHS
from whichone.read.distances import split_distances, with_distances
from whichone.read.lists import TABLES, WORDS
from whichone.read.references import References
from whichone.read.roles import RoleReader, span_of
from whichone.read.syntax.grammar import Grammar
from whichone.read.syntax.spacing import respaced, with_codes
from whichone.read.syntax.tokens import Token, TooComplexError, WordClasses
from whichone.read.syntax.trees import ParseTree
from whichone.read.tagging.borders import other_borders, with_exception_apart
from whichone.read.tagging.frames import Frame, StepFrame
from whichone.read.tagging.labels import KINDS
from whichone.read.tagging.tagger import Tagger
from whichone.read.unread import content_words
from whichone.read.views import may_take_view, request_seen_by, split_view
from whichone.scene.vocabulary import Vocabulary
from whichone.words.senses import ANYTHING, BROADER
from whichone.words.text import Word, spanned

_OTHER_MATTERS = ("remark", "enquiry", "elsewhere")
# Short of this, the scene gets to say whether a turn is about one of its things.
_SURELY_OTHER = 0.9
# That the scene has a request's things tells against these kinds, and not against a report.
_RIVALS = {"elsewhere": 0.3, "description": 0.3}
_OF_ACTION = 0.4  # the power of an action's chance; the verb is passed on as said in any case
_LENIENCE = 4
_IN_DOUBT, _SETS = 0.6, ("all", "several")  # of a set that may be meant to leave something out
_OTHER_BORDER = 0.35  # the prior of a border that the network did not choose
_MOST_STEPS, _MOST_WORDS = 12, 600
_SHOWING = [each.split() for each in TABLES["showing"]["phrases"]]
_DIRECTIONS = {("left", "of"), ("right", "of"), ("away", "from"), ("close", "to")}
_BEING_IN = {(verb, "in") for verb in WORDS.first_person_be}


class Reader:
    """Reads with one scene's words in mind."""

    def __init__(
        self, grammar: Grammar, vocabulary: Vocabulary, tagger: Tagger, is_pointing: bool = False
    ) -> None:
        self._is_pointing = is_pointing
        self._grammar, self._tagger, self._nouns = grammar, tagger, vocabulary.nouns
        self._classes = WordClasses(grammar, vocabulary)
        self._roles = RoleReader(self._classes)

    @cached_property
    def hasty(self) -> "Reader":
        """One that gives each description only one parse."""
        other = copy(self)
        other._roles = RoleReader(self._classes, is_hasty=True)
        return other

    def read(self, text: str, is_whole: bool = False) -> Request:
        """It has `steps` only if it is read whole, and always has some `parses`, best first."""
        said = self._without_false_pauses(spanned(text), text)
        response, words = split_response(said, self._grammar)
        if self._is_pointing and words == [] and [w.text for w in said[:2]] in _SHOWING:
            shown = Concept("", reference="same", span=said[0].span)  # which is more than a yes
            request = _bare("description", steps=(Step((shown,)),))
            return request.replace(steps=[[StepReading("identify", "", {"theme": request.parses})]])
        if not words:
            request = _bare("refusal" if words is None else "remark")
        elif len(words) > _MOST_WORDS:  # the network's work grows as their square
            request = _bare("description", is_too_complex=True)
        else:
            try:
                request = (
                    self._whole(words, text) if is_whole else self._request(words, text, False)
                )
            except TooComplexError:
                request = _bare("description", is_too_complex=True)
        if not (response or request.condition):
            return request
        parses = [_framed(each, response, request.condition) for each in request.parses]
        # "Yes, bring it here" takes what was offered.
        steps = [[_responding(way, response) for way in ways] for ways in request.steps[:1]]
        response = parses[0].utterance.response
        return request.replace(parses=parses, response=response, steps=[*steps, *request.steps[1:]])

    def _without_false_pauses(self, words: list[Word], text: str) -> list[Word]:
        """Two spaces may end a sentence, but not in the middle of "trash  can"."""
        if "  " not in text:
            return words
        false = [
            gap
            for first, gap, second in zip(words, words[1:], words[2:], strict=False)
            if text[slice(*gap.span)].isspace()
            and f"{first.text} {second.text}" in self._nouns.household
        ]
        return [word for word in words if word not in false]

    def _whole(self, words: list[Word], text: str) -> Request:
        amendment, words = split_amendment(words, text)
        distances, rest = split_distances(words)
        measured = distances and with_distances(self._with_view(rest, text), distances, text)
        request = measured or self._with_view(words, text)
        return request.replace(amendment=amendment) if amendment else request

    def _with_view(self, words: list[Word], text: str) -> Request:
        """Words that say whose view a goal goes by are read apart from the rest."""
        phrases = self._roles.phrases(self._roles.tokens(words)) if may_take_view(words) else ()
        if (split := split_view(words, phrases)) and split[1]:
            request = self._request(split[1], text, True)
            if any(ways[0].roles.get("goal") for ways in request.steps):
                return request_seen_by(split[0], request)
        return self._request(words, text, True)

    def _request(self, words: list[Word], text: str, is_whole: bool) -> Request:
        words = respaced(words, self._classes) if self._classes.vocabulary.names else words
        frame = Frame(words, self._tagger, self._grammar.verbs, self._in_names(words))
        chances = frame.chances
        is_place = words[0].text in WORDS.goal_openers | WORDS.place_openers
        if chances["description"] > 0.5 and not is_place:  # its steps could change nothing
            may_be_goal = is_whole and tuple(word.text for word in words[:2]) in _DIRECTIONS
            return self._described(words, chances["description"] + chances["request"], may_be_goal)
        if self._asks_after_a_thing(frame):
            chances |= {"question": chances["question"] + chances["enquiry"], "enquiry": 0.0}
        kind = max(chances, key=lambda each: chances[each] * (each != "elsewhere" or _RIVALS[each]))
        # The "on" of "on the big table" is no verb, for all that "lamp on" has one.
        acting = [word for step in frame.steps for word in step.words("verb", "theme")]
        is_only_place = is_place and (not acting or _leads_noun_phrase(words, frame))
        if (is_only_place and kind != "question") or (
            kind in (*_OTHER_MATTERS, "comment") and self._echoes_label(words)
        ):
            kind, chances = "description", {**dict.fromkeys(KINDS, 0.0), "description": 1.0}
        if kind == "request" and any(_is_denied(step, frame.asides) for step in frame.steps):
            return _bare("refusal")
        force, sureness = KINDS[kind], chances[kind]
        if kind == "refusal":  # the grammar knows what "not the red one" rules out
            parses = self._roles.described(
                [w for w in words if w.text not in WORDS.denying] or words
            )
            return Request(force, parses) if parses[0].utterance.force == force else _bare(force)
        if sum(chances[each] for each in _OTHER_MATTERS) > _SURELY_OTHER:
            content = content_words(self._roles.tokens(words), self._grammar)
            return _bare("remark", unread=tuple([each.span for each in content])).replace(
                force=force
            )
        said = max(("request", "question"), key=chances.__getitem__)
        # To `resolve`, a doubtful command loses little by being read as a description.
        as_description = (chances["description"] + chances["comment"]) * (
            1 if is_whole else _LENIENCE
        )
        is_bare = not any(step.words("verb", "goal", "value") for step in frame.steps)
        if is_bare and kind == "request":
            kind = "description"
        # "There is a blue cup. Take the one beside it": the grammar follows such a chain.
        is_chain = not is_whole and [word.text for word in frame.asides[:1]] == ["there"]
        is_described = chances[said] < as_description or (is_bare and said == "request")
        if is_described or not frame.steps or (is_chain and frame.asides[0] == words[0]):
            if kind != "description":
                return Request(force, self._roles.described(words))
            return self._described(words, sureness + chances["request"], is_place and is_whole)
        request = self._of_steps(frame, cast(Force, said), text, is_whole)
        return request if kind == said else request.replace(force=force, steps=())

    def _described(self, words: list[Word], sureness: float, may_be_goal: bool = False) -> Request:
        parses = self._roles.described(words)
        if (force := parses[0].utterance.force) != "description":
            return Request(force, parses)
        # "On the shelf" may be the answer to "where?".
        relation, goal, side = self._roles.goal(words) if may_be_goal else ("", [], "")
        step = StepReading("identify", "", {"theme": parses, "goal": goal}, relation, side=side)
        return Request(force, parses, [[step.replace(place=span_of(words))]], sureness)

    def _of_steps(self, frame: Frame, force: Force, text: str, is_whole: bool) -> Request:
        if len(frame.steps) > _MOST_STEPS:
            raise TooComplexError
        references, steps, about = References(self._nouns, self._topic(frame)), [], []
        references.visited = self._whereabouts(frame)
        for step in map(with_exception_apart, frame.steps):
            frames = [step, *other_borders(step)] if is_whole else [step]
            needs_roles = is_whole or len(frame.steps) > 1 or not step.words("theme")
            ways = [self._deed(each, force, text, needs_roles, references) for each in frames]
            for role, parses in ways[0].roles.items():
                references.note(parses, step.action, role, ways[0].source)
            steps.append([ways[0], *[way.replace(prior=_OTHER_BORDER) for way in ways[1:]]])
            about.append(ways[0].roles)
        # With no theme, a turn is about where it says to go, or to look.
        themes = [each["theme"] for each in about if "theme" in each]
        themes = themes or [each["goal"] for each in about if "goal" in each][-1:]
        verbs = tuple(Step(verb=ways[0].verb, action=ways[0].action) for ways in steps)
        parses = reduce(_joined, themes) if themes else _bare(force, steps=verbs).parses
        if (place := frame.steps[0].words("goal")) and frame.steps[0].action == "contents":
            parses = self._roles.described([Word("thing", place[0].span), *place])
        doubt = sum(frame.chances[kind] * _RIVALS.get(kind, 1) for kind in KINDS if kind != force)
        sureness = frame.chances[force] / (frame.chances[force] + doubt)
        sureness *= min(step.sureness for step in frame.steps) ** _OF_ACTION
        sureness *= _IN_DOUBT if is_whole and self._singles_out(frame, parses) else 1
        condition = span_of(frame.condition) if frame.condition else None
        steps = [steps[at] for at in frame.order] if is_whole else []
        return Request(force, parses, steps, sureness, condition=condition)

    def _singles_out(self, frame: Frame, themes: Sequence[Parse]) -> bool:
        """True of "put the tools away, I still need the saw"."""
        sets = [each for each in themes[0].utterance.graph.targets if each.quantity in _SETS]
        if not sets or any(step.afterthought for step in frame.steps):
            return False
        later = [word for word in frame.asides if word.span > sets[0].span]
        return any(
            self._nouns.fit(each.noun or ANYTHING, named.text) == BROADER
            for named in self._things_named(later)
            for each in sets
        )

    def _echoes_label(self, words: list[Word]) -> bool:
        """ "M6" and "the man holding an umbrella" are no remarks, where a label says just that."""
        scene = self._classes.vocabulary
        said = [w.text for w in with_codes(words, scene) if w.text not in WORDS.padding] or [""]
        if len(said) == 1:
            return self._classes.is_code(said[0])
        clauses = (clause for own in scene.clauses.values() for clause in own)
        return "DET" in self._grammar.classes.get(said[0], ()) and any(
            each.text.split()[0] in said and each.noun.rpartition(" ")[2] == said[-1]
            for each in clauses
        )

    def _in_names(self, words: list[Word]) -> list[int]:
        """The first place of each two words that are neighbours in a name: Porch Back."""
        scene = self._classes.vocabulary
        pairs = enumerate(pairwise(word.text for word in words)) if scene.neighbours else ()

        def are_neighbours(first: str, second: str) -> bool:
            is_last = first in scene.name_words and second == words[-1].text not in scene.words
            meant = scene.speller.suggest(second) if is_last else None  # "the fish thank"
            return f"{first} {meant[0] if meant else second}" in scene.neighbours

        return [at for at, pair in pairs if at and are_neighbours(*pair)]

    def _asks_after_a_thing(self, frame: Frame) -> bool:
        """ "Where is the bus" is about other matters, unless the scene has a bus."""
        if frame.chances["enquiry"] < frame.chances["question"] or len(frame.steps) != 1:
            return False
        (step,), labels = frame.steps, self._classes.vocabulary.labels
        nouns = (self._nouns.singular(word.text) for word in step.words("theme"))
        is_about_things = step.action in ("where", "count", "colour") and step.sureness > 0.5
        return is_about_things and any(each in labels for each in nouns)

    def _whereabouts(self, frame: Frame) -> Concept | None:
        """The area of "I am in the guest room, so turn on the light"."""
        areas, said = self._classes.vocabulary.areas, [word.text for word in frame.asides]
        starts = (at for at, pair in enumerate(pairwise(said)) if pair in _BEING_IN)
        if not areas or (start := next(starts, None)) is None:
            return None
        tokens = self._roles.tokens(frame.asides[start + 2 :])
        place = next((each for each in tokens if each.text not in WORDS.articles), None)
        return Concept(place.text, span=place.span) if place and place.text in areas else None

    def _topic(self, frame: Frame) -> Concept | None:
        """The one thing of the scene that is named before the first theme, and in no role."""
        first = next((w for step in frame.steps for w in step.words("theme")), None)
        if not first or not any(
            w.text in WORDS.it | WORDS.anaphors for w in frame.steps[0].words("theme")
        ):
            return None
        nouns = self._things_named([word for word in frame.asides if word.span < first.span])
        return Concept(nouns[0].text, span=nouns[0].span) if len(nouns) == 1 else None

    def _things_named(self, words: list[Word]) -> list[Token]:
        nouns = (each for each in self._roles.tokens(words) if "NOUN" in each.symbols)
        return [each for each in nouns if self._classes.is_in_scene(each.text)]

    def _names_a_thing(self, words: list[Word]) -> bool:
        has_kind = self._classes.vocabulary.has_kind
        return any(has_kind(each.text) for each in self._things_named(words))

    def _deed(
        self, step: StepFrame, force: Force, text: str, needs_roles: bool, references: References
    ) -> StepReading:
        if not needs_roles and (tool := step.words("tool")) and not self._names_a_thing(tool):
            # "Straighten the pillow with the tassels" says which, if there are no tassels to use.
            theme = step.words("theme", "tool")
            step = step._replace(parts={**step.parts, "theme": theme, "tool": []})
        themes = self._roles.themes(step, force)
        if not needs_roles:
            return StepReading(
                step.action, roles={"theme": references.bound(themes, step.action, "theme")}
            )
        deed = self._roles.deed(step, themes, text)
        roles = {
            role: references.bound(each, step.action, role) for role, each in deed.roles.items()
        }
        return deed.replace(roles=roles)


def _leads_noun_phrase(words: list[Word], frame: Frame) -> bool:
    verbs = [word for step in frame.steps for word in step.words("verb")]
    return verbs == words[:1] and any(word.text in WORDS.articles for word in words[1:2])


def _is_denied(step: StepFrame, asides: list[Word]) -> bool:
    """True of "the yellow book is not the one I want", whatever the network makes of it."""
    theme, verb = step.words("theme")[-1:], step.words("verb")[:1]
    between = [w.text for w in asides if theme and verb and theme[0].span < w.span < verb[0].span]
    return "not" in between and WORDS.pauses.isdisjoint(between)


def _bare(force: Force, **fields: object) -> Request:
    return Request(force, [Parse(Utterance(force).replace(**fields), 1.0, ParseTree())])


def _framed(parse: Parse, response: Response, condition: Span | None) -> Parse:
    utterance = parse.utterance
    if utterance.force == "refusal" and response in ("yes", "also") and not utterance.steps:
        response = ""  # "yes, no, don't"
    return parse.replace(utterance=utterance.replace(response=response, condition=condition))


def _responding(way: StepReading, response: Response) -> StepReading:
    themes = [_framed(each, response, None) for each in way.roles.get("theme", ())]
    return way.replace(roles={**way.roles, "theme": themes}) if themes else way


def _joined(firsts: Sequence[Parse], seconds: Sequence[Parse]) -> list[Parse]:
    """The likeliest ways to read some steps and one more."""
    pairs = nlargest(
        MOST_GRAPHS, product(firsts, seconds), lambda p: p[0].probability * p[1].probability
    )
    return [
        Parse(
            _followed(first.utterance, second.utterance),
            first.probability * second.probability,
            cast(ParseTree, first.derivation).joined(cast(ParseTree, second.derivation)),
        )
        for first, second in pairs
    ]


def _followed(first: Utterance, second: Utterance) -> Utterance:
    if "refusal" in (first.force, second.force):
        return Utterance("refusal")
    viewpoint = first.viewpoint if any(first.viewpoint) else second.viewpoint
    steps, unread = first.steps + second.steps, first.unread + second.unread
    return Utterance(first.force, steps, viewpoint, unread=unread)
