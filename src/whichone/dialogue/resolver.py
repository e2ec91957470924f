"""From what was said, and a scene, to a decision."""

from collections.abc import Sequence
from copy import copy
from functools import cache, partial
from pathlib import Path
from typing import cast, get_args
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from whichone.arrays import Indices
from whichone.defaults import CONFIDENCE, ITERATIONS
from whichone.dialogue.decide import decide
from whichone.dialogue.resolution import Resolution
from whichone.errors import InputError
from whichone.scene import Scene
from whichone.speech.nbest import parse_nbest
from whichone.speech.transcript import Transcript
from whichone.understand.anytime import anytime_search
from whichone.understand.context import Context
from whichone.understand.exact import exact_search
from whichone.understand.learned.rescorer import Rescorer
from whichone.understand.learned.scene_network import SceneNetwork
from whichone.understand.model import Model
from whichone.understand.readings import Stages
from whichone.understand.rival_transcripts import share_priors, without_cut_down
from whichone.understand.scoring import Scheme, Scoring
from whichone.understand.syntax.grammar import Grammar, default_grammar
from whichone.understand.syntax.parser import Parser
from whichone.words.nouns import Nouns, default_nouns

LONGEST_TEXT = 2000  # characters
LONGEST_LIST = 20_000  # characters, over all the transcripts of an N-best list
MOST_ITERATIONS = 100_000

Said = str | Sequence[Transcript]
_Prepared = tuple[Context, SceneNetwork | None]


class Resolver:
    """Resolves descriptions. It keeps what it works out about each scene while that scene lives.

    `confidence` is how sure it must be to act.
    `scheme` selects the paper's normalised scoring, "multiplicative" or "additive".
    `search` is "exact" or "anytime"; the latter uses `iterations` and `seed`.
    `words` are TOML files that add nouns, adjectives or relation phrases.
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
    ) -> None:
        self.model = Model.load(model)
        self.confidence = CONFIDENCE if confidence is None else _checked(confidence)
        if search not in ("exact", "anytime"):
            raise InputError(f"search must be 'exact' or 'anytime', not {search!r}")
        if not 0 <= iterations <= MOST_ITERATIONS:
            raise InputError(f"iterations must be from 0 to {MOST_ITERATIONS}, not {iterations}")
        if scheme is None:
            self.scoring = self.model.scoring
        elif scheme in get_args(Scheme):
            self.scoring = Scoring.paper(cast(Scheme, scheme))
        else:
            raise InputError(f"scheme must be 'multiplicative' or 'additive', not {scheme!r}")
        self._search, self._iterations, self._seed = search, iterations, seed
        self._grammar = Grammar(words) if words else default_grammar()
        self._nouns = Nouns(words) if words else default_nouns()
        self._parser = Parser(self._grammar, self._nouns)
        self._contexts: WeakKeyDictionary[Scene, _Prepared] = WeakKeyDictionary()
        budget = f"({iterations},seed={seed})" if search == "anytime" else ""
        self.signature = (
            f"model:{self.model.name}|scheme:{scheme or 'default'}|search:{search}{budget}"
        )

    def with_confidence(self, confidence: float) -> "Resolver":
        """This resolver, and what it knows of scenes, with another threshold for acting."""
        other = copy(self)
        other.confidence = _checked(confidence)
        return other

    def resolve(self, said: Said, scene: Scene, *, among: Indices | None = None) -> Resolution:
        """Resolve a text, or a recogniser's N-best list.

        `among` limits the target to the things at those positions of `scene.things`.
        """
        transcripts, stages = transcripts_of(said), self.stages(scene, among)
        if self._search == "exact":
            readings = exact_search(transcripts, stages, self.scoring)
        else:
            readings = anytime_search(
                transcripts, stages, self.scoring, self._iterations, self._seed
            )
        fair = without_cut_down(readings, stages.context)
        if self.scoring.sums_landmarks:  # the paper's schemes keep to its equation 1
            share_priors(readings)
        readings = fair
        outcome = decide(readings, stages.context, self.confidence)
        speak = partial(self._reply, scene)
        return Resolution(outcome, readings, stages.context, self.scoring, speak)

    def _reply(self, scene: Scene, resolution: Resolution) -> str:
        # A conversation checks its descriptions with a resolver, so the two need each other.
        from whichone.dialogue.conversation import Conversation

        return Conversation(scene, resolver=self).respond(resolution).reply

    def resolve_audio(self, audio: str | Path, scene: Scene) -> Resolution:
        """Resolve a recording. This needs the `speech` extra."""
        return self.resolve(self.transcribe(audio, scene), scene)

    def transcribe(
        self, audio: str | Path | NDArray[np.float32], scene: Scene
    ) -> tuple[Transcript, ...]:
        """The N-best list for a recording, or 16 kHz samples, with the scene's words in mind."""
        from whichone.speech.recogniser import default_recogniser

        return default_recogniser().transcribe(audio, spoken_words(scene))

    def context(self, scene: Scene) -> Context:
        return self._prepare(scene)[0]

    def stages(self, scene: Scene, among: Indices | None = None) -> Stages:
        """The pipeline's stages, ready for one description of this scene."""
        context, network = self._prepare(scene)
        return Stages(self._parser, context, Rescorer(network) if network else None, among)

    def _prepare(self, scene: Scene) -> _Prepared:
        if not isinstance(scene, Scene):
            raise InputError(
                f"the scene must be a Scene, not {type(scene).__name__}; see Scene.load"
            )
        prepared = self._contexts.get(scene)
        if prepared is None:
            context, learned = Context(scene, self._grammar, self._nouns), self.model.learned
            # The network knows rooms of boxes. Other scenes are left to the hand-set matchers.
            is_room = context.has_boxes and not context.layout.is_large
            network = SceneNetwork(learned, context) if learned and is_room else None
            prepared = self._contexts[scene] = (context, network)
        return prepared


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
    return transcripts


def _checked(confidence: float) -> float:
    if not 0.5 <= confidence <= 1:
        raise InputError(f"confidence must be from 0.5 to 1, not {confidence}")
    return confidence


def spoken_words(scene: Scene) -> list[str]:
    """What a recogniser should listen for. Sorted, so that the things' order does not matter."""
    words = {word for t in scene.things for word in (t.name, *t.aliases, t.area, t.label) if word}
    return sorted(words)


@cache
def shared_resolver(model: str | Path | None) -> Resolver:
    return Resolver(model)


def resolve(said: Said, scene: Scene, *, model: str | Path | None = None) -> Resolution:
    """Which of the scene's things a text, or a recogniser's N-best list, refers to."""
    return shared_resolver(model).resolve(said, scene)
