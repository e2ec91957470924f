"""Understands a turn in the light of the conversation so far, and puts it to the policy."""

from collections.abc import Sequence
from dataclasses import replace as changed

import numpy as np
from msgspec.structs import replace

from whichone.arrays import Floats, Mask, mask_of
from whichone.dialogue import edits
from whichone.dialogue.state import Question, State
from whichone.ground.beliefs import Belief, Understanding, has_evidence
from whichone.ground.matchers import TRUE, VIOLATED
from whichone.ground.readings import Heard, Reading, edited, with_pointing
from whichone.meaning.concepts import Concept
from whichone.meaning.notation import notation
from whichone.meaning.utterances import CORRECTING, Utterance
from whichone.pipeline import Pipeline
from whichone.policy.decide import Outcome, decide, without_target
from whichone.policy.findings import ruled_out
from whichone.scene import Scene
from whichone.words.inflection import unit_of
from whichone.words.senses import BROADER

_IN_QUESTION = 0.05  # things over this share of the best are the ones that a fragment tells apart
_SLIP = 0.01  # the chance left to anything that one description seems to rule out
_FRESH, _REPEATED = 1.1, 0.4  # the power of an answer, and what it loses if all its words are old
_FRAGMENT = 4  # words

Ids = tuple[str, ...]


class Hearer:
    """For one turn. Afterwards `state` is what the outcome builds on: empty for a new subject."""

    def __init__(self, pipeline: Pipeline, scene: Scene, state: State) -> None:
        self._pipeline, self._scene, self._context = pipeline, scene, pipeline.context(scene)
        self.state = state
        self._heard: Sequence[Heard] = ()
        self._said = Utterance("remark")

    def hear(self, heard: Sequence[Heard]) -> Outcome:
        state, context = self.state, self._context
        heard = with_pointing(heard, context)
        self._heard = edited(heard, lambda theme: edits.with_referent(theme, state))
        self._said = said = heard[0].parses[0].utterance if heard else self._said
        if not (state.question or state.acted):
            return self._afresh(self._ground())
        self._heard = edited(self._heard, lambda theme: edits.as_place(theme, context))
        if state.question and state.question.has_sides:
            self._heard = edited(self._heard, edits.from_speaker)
        if said.force == "refusal":
            return self._refused()
        if said.response == "no":
            # "No, the blue ones" may keep some of a set.
            is_partial = said.steps and len(state.acted) > 1
            self._reject(
                state.question.options if state.question else () if is_partial else state.acted
            )
        if state.question and self._themes == (Concept("", among=tuple(context.rows)),):
            return self._decide(self._ground(among=self._in_question()))  # the speaker points
        return self._answer(state.question) if state.question else self._follow_up()

    @property
    def _themes(self) -> tuple[Concept, ...]:
        said = self._heard[0].parses[0].utterance if self._heard else self._said
        return () if said.force == "remark" else said.graph.targets

    def _refused(self) -> Outcome:
        """ "Not the kitchen" turns some of the things in question down. Anything else ends it."""
        state = self.state
        if not (state.question and self._themes) or any(step.verb for step in self._said.steps):
            return self._afresh(self._of_kind())
        named = edits.options_picked(self._themes, state, self._context)
        if named is None:
            parse = self._heard[0].parses[0]
            meant = parse.replace(utterance=parse.utterance.replace(force="description"))
            self._heard = [Heard(self._heard[0].transcript, [meant])]
            beliefs = self._ground(among=self._in_question()).beliefs
            named = self._ids(beliefs[0].fit >= BROADER) if beliefs else ()
        self._reject(named)
        return self._rest() if named else self._unanswered()

    def _answer(self, question: Question) -> Outcome:
        said, themes, state = self._said, self._themes, self.state
        is_named = any(theme.noun for theme in themes)
        if not is_named and (said.force == "question" or (said.unread and said.response != "no")):
            return self._unanswered()  # "What was the last date?" picks no option
        if said.condition and not themes:
            return self._unanswered()  # "Yes, if it rains"
        if said.response == "also" and question.offered and themes:
            self.state = State(settled=(*state.settled, *question.offered), acted=state.acted)
            return self._decide(self._ground())
        picked = self._echoed(question) or edits.options_picked(themes, state, self._context)
        if picked is not None:
            return self._chosen(picked) if picked else self._unanswered()
        if themes and not (themes[0].noun or themes[0].constraints):
            return self._pointed_at(themes[0], question)
        if themes or said.response in ("", "instead"):
            return self._described()
        if said.response == "yes" and question.offered:
            return self._chosen(question.offered)
        if said.response != "no":
            return self._unanswered()
        if question.kind == "offer":
            return self._without_target("withdrawn")
        return self._rest(is_left_over=len(question.options) != 1)

    def _echoed(self, question: Question) -> Ids:
        """The option that the answer says again. The scene has to agree, since things move."""
        said, themes = self._said, self._themes
        if len(themes) != 1 or said.unread or said.response == "no" or said.force == "question":
            return ()
        echoed = edits.options_echoed(themes[0], question)
        if len(echoed) != 1 or not themes[0].constraints:
            return echoed * (len(echoed) == 1)
        beliefs, rows = self._ground(among=self._in_question()).beliefs, self._context.rows
        if len(beliefs) != 1 or (best := int(beliefs[0].score.argmax())) != rows.get(echoed[0]):
            return ()
        return echoed * bool(beliefs[0].fit[best] >= TRUE)

    def _pointed_at(self, theme: Concept, question: Question) -> Outcome:
        """ "Both", "either", "the other one", "yes, bring it here"."""
        listed = question.options if len(question.options) > 1 else self.state.equals
        if theme.reference == "other":
            # After "A, or B?" it is not clear which is the other.
            self._reject(question.offered or question.options[:1])
            return self._rest(is_left_over=not question.offered or theme.quantity == "several")
        if theme.quantity in ("all", "any") and listed:
            number = theme.number or self.state.number * (theme.quantity == "any")
            return self._chosen(listed, theme.replace(number=number))
        is_taken = self._said.response == "yes" and question.offered
        return self._chosen(question.offered) if is_taken else self._unanswered()

    def _described(self) -> Outcome:
        """An answer is first about what was asked, then the things, and else a new subject."""
        whole, among, context = self._ground(), self._in_question(), self._context
        if not whole.best or not whole.beliefs:
            return self._unanswered()
        theme, said = whole.beliefs[0].concept, whole.best.parse
        asked_of = mask_of(context.rows_of(among), len(self._scene))
        is_same_kind = not theme.noun or (context.fit_to(theme.noun)[asked_of] >= VIOLATED).any()
        length = len(said.derivation.words())
        is_bare = (
            said.utterance.force == "description"
            and self._said.response != "instead"
            and length <= theme.size + 2
        )
        may_complete = is_bare and not (theme.noun and is_same_kind)
        if may_complete and (completed := self._completed(theme, among)):
            return self._combined(completed)
        if is_same_kind and len(whole.beliefs) == 1 and said.utterance.force != "question":
            answer = self._ground(among=among) if not theme.noun or length <= _FRAGMENT else whole
            if answer.beliefs and not ruled_out(answer.beliefs[0], context)[asked_of].all():
                return self._combined(answer)
        is_subject = (
            is_same_kind or whole.beliefs[0].fit.any() or context.words.is_everyday(theme.noun)
        )
        return (
            self._afresh(self._of_kind(), self.state.settled) if is_subject else self._unanswered()
        )

    def _completed(self, theme: Concept, among: Ids) -> Understanding | None:
        """A fragment, as being about what the last question spoke of, if that is true of any."""
        for edit in edits.completions(theme, self.state, self._context):
            completed = self._ground(edit, among)
            if completed.beliefs and (completed.beliefs[0].fit >= TRUE).any():
                return completed
        return None

    def _combined(self, answer: Understanding) -> Outcome:
        """The answer multiplies the belief."""
        new, old = answer.beliefs[0], self._remembered()
        is_new = new.concept.noun not in ("", self.state.noun) or new.concept.quantity != "one"
        is_full = new.concept.size + bool(new.concept.noun) > 1
        words, before = edits.telling_words(new.concept), set(self.state.said)
        is_telling = is_full or (new.node and has_evidence(new.node).any())
        if not (is_new or (is_telling and words != before)):
            return self._unanswered()
        # What is said again would be misunderstood again, so it is not fresh evidence.
        weight = _FRESH - _REPEATED * len(words & before) / max(1, len(words | before))
        score = (old.score + _SLIP) * (new.chance + _SLIP) ** weight * (old.score + new.score > 0)
        # Boxes often fail a test that a person would pass, so it is enough that both point to it.
        is_agreed = (new.chance >= _IN_QUESTION) & (old.score >= _IN_QUESTION * old.score.max())
        fit = np.maximum(new.fit, is_agreed) * ~ruled_out(new, self._context)
        # The answer may well have been about a thing that has gone.
        gone = old.gone * float(new.chance.max())
        hand_set = None if new.hand_set is None else new.hand_set * (old.score > 0)
        belief = changed(new, score=score, fit=fit, gone=gone, hand_set=hand_set, is_answer=True)
        belief.nothing = (1 - new.chance.sum()) * float(old.score.max())
        return self._decide(answer._replace(beliefs=[belief]))

    def _follow_up(self) -> Outcome:
        """A turn after an action."""
        said, themes, state = self._said, self._themes, self.state
        is_correction = said.response in CORRECTING
        if is_correction and (picked := edits.options_picked(themes, state, self._context)):
            return self._chosen(picked)
        if not themes and said.response == "no":
            return self._others(Concept(""), is_left_over=True)
        if not themes and said.response in ("yes", "thanks"):
            return self._without_target("acknowledged")
        if not themes or (themes[0].noun and not is_correction and themes[0].reference != "other"):
            return self._afresh(self._ground())
        if not (themes[0].noun or themes[0].constraints) and len(themes) == 1:
            return self._referred_to(themes[0])
        turned_down = (
            state.acted
            if themes[0].reference == "other" or (is_correction and len(state.acted) == 1)
            else ()
        )
        return self._corrected(turned_down)

    def _referred_to(self, theme: Concept) -> Outcome:
        """ "It", "them", "both" or "the other one"."""
        state, context = self.state, self._context
        if theme.reference == "other":
            return self._others(theme)
        if theme.reference != "same":
            return self._afresh(self._ground())
        if theme.quantity == "all":
            self._widen()
            return self._chosen(tuple(dict.fromkeys((*state.acted, *self.state.equals))), theme)
        is_plural = any(map(context.is_group, context.rows_of(state.acted))) or unit_of(state.noun)
        # "Them" of one thing may take in earlier ones too.
        if theme.quantity == "several" and len(state.acted) == 1 and not is_plural:
            return self._without_target("nothing_described")
        return self._chosen(state.acted)

    def _others(self, theme: Concept, is_left_over: bool = False) -> Outcome:
        self._widen()
        if not self.state.fitting:
            return self._without_target("no_other" if theme.reference else "withdrawn")
        return (
            self._chosen(self.state.equals)
            if theme.quantity == "several"
            else self._rest(is_left_over)
        )

    def _widen(self) -> None:
        """Turn down the last action. If nothing rivalled it, the rest of its kind may do."""
        self._reject(self.state.acted)
        if not self.state.fitting:
            others = self._others_of_kind(BROADER)
            belief = {id_: 1 / len(others) for id_ in others}
            self.state = replace(self.state, belief=belief, fitting=others)

    def _others_of_kind(self, least: float) -> Ids:
        """After "the front door", "the back one" is a door, since there is one front door."""
        state = self.state
        for noun in filter(None, (state.noun, state.noun.rpartition(" ")[2])):
            fits = self._context.fit_to(noun) >= least
            fits[self._context.rows_of(state.acted)] = False
            if others := self._ids(fits):
                self.state = replace(state, noun=noun)
                return others
        return ()

    def _corrected(self, turned_down: Ids) -> Outcome:
        """ "No, the red one", "another chair", "and the office too"."""
        state, theme = self.state, self._themes[0]
        if not (theme.noun or theme.reference or self._said.force == "description"):
            return self._afresh(self._ground())
        self._others_of_kind(VIOLATED)
        rest = tuple(id_ for id_ in self._context.rows if id_ not in turned_down)
        rivals = tuple(id_ for id_ in state.fitting if id_ not in turned_down)
        whole = self._of_kind()
        picked = {self._context.ids[row] for row in self._decide(whole).chosen}
        # After the bigger of two, "no, the bigger one" is true of the other only by default.
        is_by_default = bool(turned_down and theme.constraints and theme.reference != "other")
        is_by_default &= picked == set(turned_down)
        if rivals and turned_down and not theme.noun and (same := self._completed(theme, rivals)):
            same.beliefs[0].is_left_over = is_by_default
            return self._decide(same)  # "no, the white one", where tables were the choice
        for among in (rivals, rest) if turned_down else ():
            heard = self._of_kind(among)
            if self._decide(heard).decision != "none":
                heard.beliefs[0].is_left_over = is_by_default
                return self._afresh(heard)
        if turned_down and picked:  # it fits only what was just turned down
            if theme.reference == "other":
                return self._without_target("no_other")
            whole.beliefs[0].is_left_over = True
        return self._afresh(whole)

    def _ground(self, edit: edits.Edit | None = None, among: Ids | None = None) -> Understanding:
        heard = edited(self._heard, edit) if edit else self._heard
        if among is not None:
            heard = edited(heard, lambda theme: theme.replace(among=among))
        return self._pipeline.ground(heard, self._scene)

    def _of_kind(self, among: Ids | None = None) -> Understanding:
        """With the conversation's noun for any theme that has none."""
        noun = self._context.nouns.singular(self.state.noun)
        return self._ground(lambda theme: edits.of_kind(theme, noun), among)

    def _afresh(self, heard: Understanding, settled: Ids = ()) -> Outcome:
        outcome = self._decide(heard)
        if heard.beliefs:
            state, is_missed = self.state, outcome.decision == "none"
            self.state = State(
                question=state.question, acted=state.acted, settled=settled * is_missed
            )
        return outcome

    def _chosen(self, ids: Ids, theme: Concept | None = None) -> Outcome:
        """The speaker has pointed at these outright."""
        theme = theme or Concept("", quantity="all")
        score = self._spread(dict.fromkeys(ids, 1.0))
        is_whole = score.sum() == len(ids)
        return self._about(Belief(theme, score * is_whole, score, gone=len(ids) - score.sum()))

    def _rest(self, is_left_over: bool = False) -> Outcome:
        """What is left of the belief, once some things are turned down."""
        belief = self._remembered()
        if belief.fit.any():
            belief.score = np.where(belief.fit > 0, belief.score, _IN_QUESTION * belief.score)
        belief.is_left_over = is_left_over
        return self._about(belief) if self.state.belief else self._without_target("lost")

    def _about(self, belief: Belief) -> Outcome:
        """For a turn that describes nothing. It is only as sure as the recogniser is."""
        firsts = [each.parses[0].utterance for each in self._heard]
        gist = [
            (each.force, each.response, [*map(notation, each.graph.targets)]) for each in firsts
        ]
        chances = [each.transcript.probability for each in self._heard]
        agreed = sum(chance for chance, own in zip(chances, gist, strict=True) if own == gist[0])
        belief.nothing += float(belief.score.max(initial=0)) * (sum(chances) - agreed) / agreed
        return self._decide(self._as_heard()._replace(beliefs=[belief]))

    def _unanswered(self) -> Outcome:
        is_repeat = self._said.response == "repeat"
        return self._without_target("repeat" if is_repeat else "unanswered")

    def _without_target(self, reason: str) -> Outcome:
        return without_target(reason, self._as_heard(), self._context)

    def _as_heard(self) -> Understanding:
        firsts = [
            Reading(each.transcript, each.parses[0], each.parses[0].utterance.graph, 1.0)
            for each in self._heard[:1]
        ]
        return Understanding([], next(iter(firsts), None), [])

    def _decide(self, heard: Understanding) -> Outcome:
        return decide(heard, self._context, self._pipeline.confidence)

    def _reject(self, ids: Ids) -> None:
        self.state = self.state.without(ids)

    def _remembered(self) -> Belief:
        """A thing that has gone keeps its share, so that its rival does not win by default."""
        state = self.state
        score, fit = self._spread(state.belief), self._spread(dict.fromkeys(state.fitting, 1.0))
        gone = sum(chance for id_, chance in state.belief.items() if id_ not in self._scene)
        return Belief(Concept(state.noun), score, fit, gone=gone)

    def _in_question(self) -> Ids:
        state = self.state
        least = _IN_QUESTION * max(state.belief.values(), default=0)
        likely = tuple(id_ for id_, chance in state.belief.items() if chance >= least)
        return state.question.row if state.question and state.question.row else likely

    def _spread(self, values: dict[str, float]) -> Floats:
        whole, rows = np.zeros(len(self._scene)), self._context.rows
        for id_ in values.keys() & rows.keys():
            whole[rows[id_]] = values[id_]
        return whole

    def _ids(self, mask: Mask) -> Ids:
        return tuple(self._context.ids[row] for row in np.flatnonzero(mask))
