"""The bodies of the API's requests and responses, from which its OpenAPI document is made."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from whichone.errors import InputError
from whichone.generate.patterns import MAX_ACTS
from whichone.meaning.utterances import Force
from whichone.pipeline import Said
from whichone.policy.decide import Decision
from whichone.serve.limits import IN_PIECES, at_most
from whichone.speech.nbest import MAX_ENTRIES, parse_nbest

_MOST_FIELDS = 100
_MOST_HELD = 1000

_Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
_Position = tuple[_Number, _Number, _Number]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _has_few_fields(cls, data: object) -> object:
        """Each unknown field would otherwise get an error of its own."""
        if isinstance(data, dict) and len(data) > _MOST_FIELDS:
            raise ValueError(f"{len(data):,} fields, of which most are unknown")
        return data


class Heard(Body):
    text: str
    probability: _Number | None = None


class _Person(Body):
    position: _Position | None = None
    facing: tuple[_Number, _Number] | _Position | None = None
    area: str | None = None


class Speaker(_Person):
    pointing: dict[str, Any] | None = Field(None, description="As in a scene file")


class Machine(_Person):
    holding: Annotated[list[str] | None, at_most(_MOST_HELD, "holding")] = Field(
        None, description="Ids"
    )


class Changes(Body):
    """How the room now differs from the served scene."""

    moved: Annotated[dict[str, _Position] | None, IN_PIECES] = Field(
        None, description="New box centres, by id"
    )
    viewer: Speaker | None = Field(None, description="Replaces the scene's viewer")
    listener: Machine | None = Field(None, description="Replaces the scene's listener")
    standard: bool = Field(False, description="Lengths are metres, z up, whatever the scene's are")

    @property
    def is_unchanged(self) -> bool:
        return not self.moved and self.viewer is None and self.listener is None


class Words(Body):
    text: str | None = Field(None, description="What was said; give this or `nbest`")
    nbest: Annotated[list[Heard | str] | None, at_most(MAX_ENTRIES, "nbest")] = Field(
        None, description="A recogniser's transcripts"
    )

    def said(self) -> Said:
        if self.nbest is not None and self.text is None:
            return parse_nbest(
                [each if isinstance(each, str) else dict(each) for each in self.nbest]
            )
        if self.text is not None and self.nbest is None:
            return self.text
        raise InputError("give exactly one of `text` and `nbest`")


class ResolveRequest(Words, Changes):
    full: bool = Field(False, description="Add the reply and the interpretations")
    explain: bool = Field(False, description="Add the explanation")


class TurnRequest(ResolveRequest):
    state: dict[str, Any] | None = Field(None, description="From the last turn's response")
    only_things: bool = Field(False, description="Find the things meant, as `resolve` does")


class DescribeRequest(Changes):
    id: str


class SayRequest(Body):
    acts: Annotated[list[str | dict[str, Any]], at_most(MAX_ACTS, "acts")] = Field(
        examples=[["confirm(thing=the blue mug)"]]
    )


class Candidate(BaseModel):
    id: str
    probability: float


class Role(BaseModel):
    """It has `ids`, or an `area`, or a `person`. The other fields are only for a goal."""

    ids: list[str] = []
    area: str = ""
    person: str = ""
    relation: str = ""
    distance: str = Field("", description="From the goal, as said")
    point: _Position | None = Field(None, description="A free place for the theme, or the machine")
    points: list[_Position] = Field([], description="One for each theme, if there are several")


class Step(BaseModel):
    action: str
    verb: str = Field(description="The word said")
    theme: Role | None = None
    goal: Role | None = None
    source: Role | None = None
    tool: Role | None = None
    value: str = Field("", description="A setting, amount or direction, as said")


Steps = Annotated[list[Step], Field(description="In order; empty unless the decision is act")]
AnswerIds = Annotated[list[str], Field(description="What a question was about, or its answer")]


class Resolved(BaseModel):
    decision: Decision
    chosen: list[str]
    candidates: list[Candidate]
    reply: str | None = None
    interpretations: list[dict[str, Any]] | None = None
    explanation: str | None = None


class Interpreted(Resolved):
    force: Force
    steps: Steps
    answer: AnswerIds
    reason: str


class Answered(Interpreted):
    reply: str
    summary: list[str] = Field(description="Each step in brief, for people")
    asking: bool = Field(description="Whether the reply is a question")
    state: dict[str, Any] = Field(description="Send this with the next turn")


class Described(BaseModel):
    id: str
    text: str
    unique: bool = Field(description="Whether the text tells the thing from all others")


class Worded(BaseModel):
    text: str


class Transcribed(BaseModel):
    nbest: list[Heard] = Field(description="Best first; empty for silence")


class Problem(BaseModel):
    detail: str
