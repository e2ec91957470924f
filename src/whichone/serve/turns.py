"""What the API and the page add to the result of a conversation's turn."""

from typing import Any

from whichone.dialogue.conversation import Conversation
from whichone.dialogue.interpretation import Interpretation
from whichone.serve.notation import summary_of


def turn_fields(result: Interpretation, talk: Conversation) -> dict[str, Any]:
    return {
        "reply": result.reply,
        "summary": summary_of(result),
        "asking": talk.is_asking,
        "state": talk.state.to_dict(),
    }
