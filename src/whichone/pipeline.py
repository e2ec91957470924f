"""The stages joined up: what was said is read, grounded in a scene, and decided on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self, cast, get_args
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from whichone.errors import InputError
from whichone.ground.beliefs import Understanding, understood
from whichone.ground.context import Context
from whichone.ground.learned.pooling import add_second_opinion
from whichone.ground.learned.rescorer import Rescorer
from whichone.ground.learned.scene_network import SceneNetwork
from whichone.ground.model import Model
from whichone.ground.readings import Heard, Stages, edited, with_pointing
from whichone.ground.scoring import Scheme, Scoring
from whichone.ground.search.anytime import anytime_search
from whichone.ground.search.exact import exact_search
from whichone.ground.search.rival_transcripts import level_priors, without_cut_down
from whichone.meaning.requests import Request
from whichone.meaning.utterances import ACTIONS, Response
from whichone.policy.decide import Outcome, decide
from whichone.policy.readiness import abilities
from whichone.read.acts.responses import split_response
from whichone.read.labels.reader import LabelReader, default_label_reader
from whichone.read.reader import Reader
from whichone.read.syntax.grammar import Grammar, default_grammar
from whichone.read.tagging.frames import Frame
from whichone.read.tagging.tagger import Tagger
from whichone.scene import Scene
from whichone.scene.vocabulary import Vocabulary
from whichone.speech.nbest import parse_nbest
from whichone.speech.transcript import Transcript
from whichone.words.nouns import Nouns, default_nouns
from whichone.words.text import Word, spanned

LONGEST_TEXT = 2000  # characters
LONGEST_LIST = 20_000  # characters, over all the transcripts of an N-best list
MOST_WORDS = 6000  # in such a list, with its punctuation
ITERATIONS, MOST_ITERATIONS = 150, 100_000  # of the anytime search
CONFIDENCE = 0.84  # the share that one thing needs, against its rivals, to be acted on
_MOST_READERS, _MOST_IN_FRAME = 32, 500  # those kept after their scenes; things

Said = str | Sequence[Transcript]


class _Prepared(NamedTuple):
    reader: Reader
    context: Context
    network: SceneNetwork | None


class Pipeline:
    """All but the replies. It keeps what it works out about each scene while that scene lives.

    `confidence` is how sure it must be to act.
    `scheme` selects the paper's normalised scoring, "multiplicative" or "additive".
    `search` is "exact" or "anytime"; the latter uses `iterations` and `seed`.
    `words` are TOML files that add nouns, verbs, adjectives or relation phrases.
    `reader` is a file from `whichone train-reader`.
    `can` lists the actions that the machine can do; `interpret` declines the rest.
    """

    def __init__(
        self,
        model: str | Path | Model | None = None,
        *,
        confidence: float | None = None,
        scheme: str | None = None,
        search: str = "exact",
        iterations: int = ITERATIONS,
        seed: int = 0,
        words: Sequence[Path] = (),
        reader: str | Path | Tagger | None = None,
        can: Iterable[str] | None = None,
    ) -> None:
        self._tagger = Tagger.load(reader)
        self.model = Model.load(model)
        self.confidence = CONFIDENCE if confidence is None else _checked(confidence)
        if search not in ("exact", "anytime"):
            raise InputError(f"search must be 'exact' or 'anytime', not {search!r}")
        if not 0 <= iterations <= MOST_ITERATIONS:
            raise InputError(f"iterations must be from 0 to {MOST_ITERATIONS}, not {iterations}")
        if scheme is None:
            self.scoring = self.model.scoring
        elif scheme in get_args(Scheme):
            own, paper = self.model.scoring, Scoring.paper(cast(Scheme, scheme))
            learned = replace(paper, stages=own.stages, attributes=own.attributes)
            self.scoring = replace(learned, parse_norm=own.parse_norm or paper.parse_norm)
        else:
            raise InputError(f"scheme must be 'multiplicative' or 'additive', not {scheme!r}")
        self._search, self._iterations, self._seed = search, iterations, seed
        self._grammar = Grammar(words) if words else default_grammar()
        self.actions = tuple(dict.fromkeys([*ACTIONS, *self._grammar.verbs.values()]))
        self.can = abilities(can, self.actions)
        self.nouns = Nouns(words) if words else default_nouns()
        self.labels = LabelReader(self._grammar, self.nouns) if words else default_label_reader()
        self._contexts: WeakKeyDictionary[Scene, _Prepared] = WeakKeyDictionary()
        self._readers: Callable[[object], list[Reader]] = lru_cache(_MOST_READERS)(lambda _: [])
        budget = f"({iterations},seed={seed})" if search == "anytime" else ""
        self.signature = (
            f"model:{self.model.name}|scheme:{scheme or 'default'}|search:{search}{budget}"
        ) + f"|reader:{self._tagger.name}" * bool(self._tagger.name)
        self.signature += "" if self.can is None else f"|can:{','.join(sorted(self.can))}"

    def with_confidence(self, confidence: float) -> Self:
        """This resolver, and what it knows of scenes, with another threshold for acting."""
        other = copy(self)
        other.confidence = _checked(confidence)
        return other

    def read(self, said: Said, scene: Scene) -> list[Heard]:
        """Each transcript, with its likeliest utterances."""
        return [Heard(each, request.parses) for each, request in self._read(said, scene, False)]

    def read_whole(self, said: Said, scene: Scene) -> list[tuple[Transcript, Request]]:
        """Each transcript, with every role of every step."""
        return list(self._read(said, scene, True))

    def frame(self, words: Sequence[Word], in_names: Sequence[int] = ()) -> Frame:
        """What the reader's network alone makes of some words, with no scene."""
        return Frame(words, self._tagger, self._grammar.verbs, in_names)

    def response(self, words: list[Word]) -> tuple[Response, list[Word] | None]:
        """What a turn says to the one before, and its other words; None if it calls all off."""
        return split_response(words, self._grammar)

    def ground(self, heard: Sequence[Heard], scene: Scene) -> Understanding:
        """How each reading scores each thing, and what that comes to."""
        stages = self.stages(scene)
        heard = with_pointing(heard, stages.context)
        if self._search == "exact":
            readings = exact_search(heard, stages, self.scoring)
        else:
            readings = anytime_search(heard, stages, self.scoring, self._iterations, self._seed)
        readings = without_cut_down(readings, stages.context)
        if self.scoring.is_plain_product:
            add_second_opinion(readings, stages)
        if self.scoring.sums_landmarks:  # the paper's schemes keep to its equation 1
            level_priors(readings, stages.context)
        return understood(readings, stages.context)

    def pick(self, said: Said, scene: Scene, among: Sequence[str] | None = None) -> Outcome:
        """What a description comes to, perhaps with only the ids `among` to choose from."""
        heard = self.read(said, scene)
        if among is not None:
            heard = edited(heard, lambda theme: theme.replace(among=tuple(among)))
        return decide(self.ground(heard, scene), self.context(scene), self.confidence)

    def transcribe(
        self, audio: str | Path | NDArray[np.float32], scene: Scene
    ) -> tuple[Transcript, ...]:
        """The N-best list for a recording, or 16 kHz samples, with the scene's words in mind."""
        from whichone.speech.recogniser import default_recogniser

        return default_recogniser().transcribe(audio, spoken_words(scene, self.labels))

    def context(self, scene: Scene) -> Context:
        return self._prepare(scene).context

    def stages(self, scene: Scene) -> Stages:
        """The pipeline's stages, ready for one description of this scene."""
        _, context, network = self._prepare(scene)
        return Stages(context, Rescorer(network) if network else None)

    def _read(
        self, said: Said, scene: Scene, is_whole: bool
    ) -> Iterator[tuple[Transcript, Request]]:
        """In a list that is longer than any one text, all but the first are read in haste."""
        reader, transcripts = self._prepare(scene).reader, transcripts_of(said)
        is_long = sum(len(each.text) for each in transcripts) > LONGEST_TEXT
        for at, each in enumerate(transcripts):
            yield each, (reader.hasty if at and is_long else reader).read(each.text, is_whole)

    def _prepare(self, scene: Scene) -> _Prepared:
        prepared = self._contexts.get(checked_scene(scene))
        if prepared is None:
            vocabulary = Vocabulary(scene, self.nouns, self.labels.read)
            learned = self.model.learned
            reader = self._reader(vocabulary, bool(scene.viewer and scene.viewer.pointing))
            context = Context(scene, vocabulary, self._grammar.glossary)
            network = SceneNetwork(learned, self.model.sentence, context) if learned else None
            prepared = self._contexts[scene] = _Prepared(reader, context, network)
        return prepared

    def _reader(self, vocabulary: Vocabulary, is_pointing: bool) -> Reader:
        """A camera's frames mostly have the same words, so they share what is known of those."""
        is_frame = len(vocabulary.wordings) <= _MOST_IN_FRAME
        kept = self._readers((vocabulary.outline(), is_pointing)) if is_frame else []
        if not kept:
            kept.append(Reader(self._grammar, vocabulary, self._tagger, is_pointing))
        return kept[0]


def checked_scene(scene: object) -> Scene:
    if not isinstance(scene, Scene):
        raise InputError(f"the scene must be a Scene, not {type(scene).__name__}; see Scene.load")
    return scene


def transcripts_of(said: Said) -> tuple[Transcript, ...]:
    """A checked N-best list, best first."""
    transcripts = (Transcript(said),) if isinstance(said, str) else parse_nbest(said)
    for transcript in transcripts:
        if len(transcript.text) > LONGEST_TEXT:
            raise InputError(
                f"the description has {len(transcript.text):,} characters; "
                f"the limit is {LONGEST_TEXT:,}"
            )
    if (length := sum(len(transcript.text) for transcript in transcripts)) > LONGEST_LIST:
        raise InputError(
            f"the N-best list has {length:,} characters in all; the limit is {LONGEST_LIST:,}"
        )
    if length > MOST_WORDS and sum(len(spanned(each.text)) for each in transcripts) > MOST_WORDS:
        raise InputError(f"the N-best list has too many words in all; the limit is {MOST_WORDS:,}")
    return transcripts


def _checked(confidence: float) -> float:
    if not 0.5 <= confidence <= 1:
        raise InputError(f"confidence must be from 0.5 to 1, not {confidence}")
    return confidence


def spoken_words(scene: Scene, labels: LabelReader | None = None) -> list[str]:
    """What a recogniser should listen for. Sorted, so that the things' order does not matter."""
    labels = labels or default_label_reader()
    words = {word for t in scene.things for word in (t.name, *t.aliases, t.area) if word}
    return sorted(words.union(*(labels.words(thing.label) for thing in scene.things)))
