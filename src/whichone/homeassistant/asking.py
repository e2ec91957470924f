"""A turn that asks about the home."""

from collections.abc import Sequence

from whichone.homeassistant.act.answers import Answerer
from whichone.homeassistant.act.needs import for_query
from whichone.homeassistant.act.replies import Reply
from whichone.homeassistant.find.choice import Chooser
from whichone.homeassistant.find.narrowing import Choice, without_overlap
from whichone.homeassistant.home import Entity, sayable
from whichone.homeassistant.memory import Memory
from whichone.homeassistant.planning import Planning, Turn
from whichone.homeassistant.read.orders import Query
from whichone.homeassistant.selecting import sparing
from whichone.policy.devices import Findings

_MOST_UNKNOWN = 2  # words beside a whole name


def asked(queries: Sequence[Query], planning: Planning) -> Turn | None:
    """None unless every question is about something here. An answer names its things."""
    chooser, texts, commands, topic = planning.chooser, [], [], list[Entity]()
    answerer = Answerer(planning.namer, chooser.states)
    for said in queries:
        is_house = said.mention.scope == "home" and bool(said.state)  # "is the house locked"
        is_wide = (said.form != "whether" and bool(said.state)) or (
            said.form == "count" and not said.scale
        )
        query = said._replace(
            mention=said.mention._replace(is_all=said.mention.is_all or is_wide or is_house)
        )
        choice = _about(query, chooser, planning.memory)
        choice = sparing(choice, query.spared, chooser) if query.spared else choice
        if not (entities := without_overlap(choice.entities)):
            return None
        if choice.findings.is_guess or query.state not in sayable(entities[0]):
            query = query._replace(state="", form="which")  # "yes" might be of the wrong thing
        text, meant = answerer.answer(query, entities)
        texts.append(text)
        topic += meant
        commands.append(
            answerer.command(query, entities, chooser.directory.place_in(query.mention.words))
        )
    memory = Memory(query=queries[-1], topic=tuple(topic))
    return Reply("answer", " ".join(texts), (), commands), memory


def _about(query: Query, chooser: Chooser, memory: Memory) -> Choice:
    mention, directory = query.mention, chooser.directory
    need = for_query(query, directory, chooser.states)
    if mention.reference == "it":
        able = tuple(filter(need.can, memory.topic))
        if able or not query.scale:
            return Choice(able or memory.topic)
    if not (mention.words or query.state or query.scale):
        return Choice()
    if not chooser.fitting(mention, need.can) and query.state:
        # "Is the front door open?" of a lock, or "what is on the list?"
        fits = [fit for fit in directory.fits(mention.words) if fit.is_whole or fit.kind]
        if fits:
            return chooser.choose(
                mention, for_query(query._replace(state=""), directory, chooser.states)
            )
    choice = chooser.choose(mention, need)
    if choice.findings.is_guess and query.scale and directory.fits(mention.words):
        return Choice()  # "the freezer's temperature" is not the room's
    known = tuple(filter(directory.knows, mention.words))
    if (
        not choice.entities
        and known != mention.words
        and len(mention.words) - len(known) <= _MOST_UNKNOWN
    ):
        # "Is the washing machine done yet?"
        named = [fit.entity for fit in directory.fits(known) if fit.is_whole and fit.named]
        return Choice(
            tuple(filter(need.can, named)) * (query.form == "whether"), Findings(is_guess=True)
        )
    if choice.findings.is_guess and query.form == "which" and not (query.state or query.scale):
        # "Who invented the kettle?" is for another agent.
        return (
            choice
            if all(each.domain in ("sensor", "todo") for each in choice.entities)
            else Choice()
        )
    return choice
