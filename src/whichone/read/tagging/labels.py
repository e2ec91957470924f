"""What the network tells apart. docs/words.md says what each label means."""

from typing import get_args

from whichone.meaning.utterances import ACTIONS, Force, Query

# The kinds of turn, and the force of each. The last two are about matters outside the scene.
KINDS: dict[str, Force] = {
    "request": "request",
    "question": "question",
    "description": "description",
    "comment": "remark",
    "remark": "remark",
    "refusal": "refusal",
    "enquiry": "question",
    "elsewhere": "request",
}
# The part of a step that a word belongs to, and its letter in training text.
PARTS = {
    "aside": "",
    "verb": "v",
    "theme": "t",
    "goal": "g",
    "source": "s",
    "tool": "w",
    "value": "x",
    "condition": "c",
}
QUERIES: tuple[str, ...] = get_args(Query)
DEEDS = (*(action for action in ACTIONS if action != "identify"), *QUERIES)
