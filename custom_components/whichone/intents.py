"""Carries out a reply's commands, and makes the response."""

import asyncio
import logging

from homeassistant.components.conversation import ConversationInput
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import intent, template

from whichone.homeassistant.act.commands import Command
from whichone.homeassistant.act.replies import Reply, failure

from .const import DOMAIN
from .registries import ASSISTANT

_ERRORS = {
    "refusal": intent.IntentResponseErrorCode.FAILED_TO_HANDLE,
    "not_found": intent.IntentResponseErrorCode.NO_VALID_TARGETS,
    "not_understood": intent.IntentResponseErrorCode.NO_INTENT_MATCH,
}
_Outcome = intent.IntentResponse | HomeAssistantError

_log = logging.getLogger(__name__)


async def carry_out(
    hass: HomeAssistant, reply: Reply, said: ConversationInput, area: str | None
) -> intent.IntentResponse:
    commands, outcomes = reply.commands, list[_Outcome]()
    for batch in _batches(commands):
        outcomes += await asyncio.gather(*(_handle(hass, each, said, area) for each in batch))
    pairs = list(zip(commands, outcomes, strict=True))
    errors = [(c, outcome) for c, outcome in pairs if isinstance(outcome, HomeAssistantError)]
    worked = [(c, outcome) for c, outcome in pairs if isinstance(outcome, intent.IntentResponse)]
    text = reply.text_after({command.slots.get("name") for command, _ in errors})
    # whichone has answered a query already, whatever Home Assistant makes of it.
    is_failed = bool(errors) and not worked and not (reply.kind == "answer" and text)
    if is_failed and not reply.deeds:
        text = failure(_reason(errors[0][1]))
    elif not text:
        text = " ".join(_spoken(hass, command, outcome) for command, outcome in worked)
    response = intent.IntentResponse(said.language)
    if is_failed or reply.kind in _ERRORS:
        response.async_set_error(_ERRORS.get(reply.kind, _ERRORS["refusal"]), text)
        return response
    if reply.kind == "answer":
        response.response_type = intent.IntentResponseType.QUERY_ANSWER
    response.async_set_results([each for _, own in worked for each in own.success_results])
    response.async_set_speech(text)
    return response


def _batches(commands: list[Command]) -> list[list[Command]]:
    """Different entities are operated at once, and each one's commands in order."""
    batches: list[dict[object, Command]] = [{}]
    for command in commands:
        if (name := command.slots.get("name")) in batches[-1]:
            batches.append({})
        batches[-1][name] = command
    return [[*batch.values()] for batch in batches if batch]


async def _handle(
    hass: HomeAssistant, command: Command, said: ConversationInput, area: str | None
) -> _Outcome:
    try:
        if command.is_service:
            return await _call(hass, command, said)
        return await intent.async_handle(
            hass,
            DOMAIN,
            command.intent,
            {slot: {"value": value} for slot, value in command.slots_in(area).items()},
            said.text,
            said.context,
            said.language,
            assistant=ASSISTANT,
            device_id=said.device_id,
            satellite_id=said.satellite_id,
            conversation_agent_id=said.agent_id,  # so that a delayed command comes back here
        )
    except HomeAssistantError as error:
        _log.info("%s failed: %s", command.intent, error)
        return error


async def _call(hass: HomeAssistant, command: Command, said: ConversationInput) -> _Outcome:
    domain, _, service = command.intent.partition(".")
    data = {slot: value for slot, value in command.slots.items() if slot not in ("name", "domain")}
    target = {"entity_id": command.slots["name"]}
    await hass.services.async_call(domain, service, data, True, said.context, target)
    return intent.IntentResponse(said.language)


def _reason(error: HomeAssistantError) -> str:
    is_unmatched = isinstance(error, intent.MatchFailedError | intent.UnknownIntent)
    return "no_target" if is_unmatched else getattr(error, "response_key", None) or ""


def _spoken(hass: HomeAssistant, command: Command, response: intent.IntentResponse) -> str:
    """Home Assistant's own wording. Names and items reach its template only as values."""
    if own := response.speech.get("plain", {}).get("speech"):
        return own
    states = [*response.matched_states, *response.unmatched_states]
    values = {
        "slots": {**command.slots, **response.speech_slots},
        "state": template.TemplateState(hass, states[0]) if states else None,
    }
    text = template.Template(command.template, hass).async_render(values, parse_result=False)
    return " ".join(text.split())
