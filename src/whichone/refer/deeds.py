"""Words for what is about to be done: "open the fridge and then pick up the apple"."""

from collections.abc import Sequence
from typing import NamedTuple

from whichone.generate.english import CLASSES
from whichone.ground import WORDS
from whichone.meaning.concepts import Concept
from whichone.refer.describer import Describer
from whichone.refer.listings import noun_for
from whichone.refer.names import ENGLISH
from whichone.refer.phrases import worded
from whichone.scene.labels import spoken
from whichone.words import wordnet
from whichone.words.inflection import gerund_stems, is_plural

_ACTIONS = ENGLISH["actions"]
_PLACES = {word for word, kind in CLASSES.items() if kind == "preposition"} - {"of", "with"}
_PARTICLES = _ACTIONS["particles"].split()
_GOALS = ENGLISH["facts"] | _ACTIONS["relations"]


class Deed(NamedTuple):
    """One step of a request, with its roles settled."""

    verb: str = ""  # as said: "pick up", "pop", "opening"
    action: str = "other"
    themes: tuple[str, ...] = ()
    relation: str = ""  # the matcher that leads to the goals or the place
    goals: tuple[str, ...] = ()
    place: str = ""  # an area's name, or "speaker"
    tools: tuple[str, ...] = ()
    value: str = ""  # "to 50 percent"
    view: str = ""  # whose sides the relation goes by, if that was said
    distance: str = ""  # from the goals: "10 cm"


def deeds_phrase(deeds: Sequence[Deed], describer: Describer) -> str:
    """What completes "I'll ..."."""
    phrases = [
        _phrase(deed, describer, at > 0 and set(deed.themes) == set(deeds[at - 1].themes))
        for at, deed in enumerate(deeds)
    ]
    return " and then ".join(filter(None, (", ".join(phrases[:-1]), phrases[-1])))


def _phrase(deed: Deed, describer: Describer, is_repeat: bool) -> str:
    if deed.action == "take" and (deed.goals or deed.place):
        deed = deed._replace(action="bring")
    verb, goal = _verb(deed), _goal(deed, describer)
    theme = describer.name(deed.themes) if deed.themes else ""
    # "Put the mug on the table next to the kettle" leaves the mug on that table.
    is_split = (
        deed.action == "put" and goal and _PLACES.intersection(theme.split()) and not is_repeat
    )
    if theme and (is_repeat or is_split):
        verb = f"take {theme} and {verb}" if is_split else verb
        rows = describer.context.rows_of(deed.themes).tolist()
        theme = "them" if rows[1:] or is_plural(noun_for(describer.context, rows)) else "it"
        head, _, last = verb.rpartition(" ")
        if head and last in _PARTICLES:
            verb, theme = head, f"{theme} {last}"
    elif theme and deed.action == "bring" and goal == "to you":
        theme, goal = f"you {theme}", ""
    if deed.action == "go" and deed.place == "speaker":
        verb = "come"
    if not (theme or goal or deed.value) and verb == _ACTIONS["verbs"]["other"]:
        theme = "it"
    tools = f"with {describer.name(deed.tools)}" if deed.tools else ""
    return " ".join(filter(None, (verb, theme, goal, deed.value, tools)))


def _verb(deed: Deed) -> str:
    if deed.action == "put" and not (deed.goals or deed.place):
        return _ACTIONS["letting_go"]
    # With a bare amount, only the speaker's verb says which way: "lower the bed a little".
    is_telling = deed.value and not (deed.goals or deed.place or deed.value.startswith("to "))
    is_telling = is_telling and deed.verb.partition(" ")[0] not in _ACTIONS["wishing"].split()
    if not ((deed.action == "other" or is_telling) and deed.verb.strip()):
        return _ACTIONS["verbs"].get(deed.action, deed.action.replace("_", " "))
    first, *rest = deed.verb.lower().split()
    # "Ring" is a verb as it stands; "taping" is of "tape", not "tap", but "singing" of "sing".
    stems = sorted(gerund_stems(first), key=lambda stem: stem[-1:] != "e" or stem.endswith("nge"))
    verbs = (each for each in (first, *stems) if "v" in wordnet.word_classes(each))
    return " ".join((next(verbs, first), *rest))


def _goal(deed: Deed, describer: Describer) -> str:
    if not (deed.goals or deed.place):
        return ""
    is_area = not deed.goals and deed.place != "speaker"
    if deed.goals:
        mark = describer.name(deed.goals)
    else:
        mark = worded(Concept(spoken(deed.place))) if is_area else "you"
    is_vague = deed.relation in _ACTIONS["towards"] or (is_area and deed.relation == "in")
    if is_vague and deed.action in _ACTIONS["journeys"]:
        return f"to {mark}"
    relation = deed.relation or ("in" if is_area else "at")
    form = _GOALS.get(relation, f"_ {spoken(relation)} {{marks}}")
    view = _ACTIONS["views"].get(deed.view, "") * (relation in WORDS["viewed"])
    return f"{deed.distance} {form.removeprefix('_ ').replace('{marks}', mark)} {view}".strip()
