"""Changes the side or the amount of a request whose things are settled."""

from msgspec.structs import replace

from whichone.dialogue.state import State
from whichone.dialogue.tasks import Job, Task
from whichone.meaning.requests import Amendment
from whichone.words.text import is_number, spanned

_OPPOSITES = {
    "left_of": "right_of",
    "right_of": "left_of",
    "front_of": "behind",
    "behind": "front_of",
}
_BESIDE = ("near", "next_to")  # these leave the side open
_SIDES = ("left", "right", "front", "back")


def amended(task: Task[State], said: Amendment) -> Task[State] | None:
    """With its last step that has such a side or amount changed. None if that changes nothing."""
    for at, job in reversed([*enumerate(task.jobs)]):
        new = _with_amount(job, said.amount) if said.amount else _with_side(job, said)
        if new != job:
            # After "set fan 1 to 30", "no, 2" may be about either.
            told = (word for slot in task.slots if slot.state for word in slot.state.said)
            is_unclear = any(map(is_number if said.amount else _SIDES.__contains__, told))
            is_unclear |= task.stage == "confirming"
            return replace(task.with_job(at, new), stage="doubtful" if is_unclear else "settling")
    return None


def _with_side(job: Job, said: Amendment) -> Job:
    own = job.side or job.relation
    if own not in _OPPOSITES and (own not in _BESIDE or said.kind == "opposite"):
        return job
    side = _OPPOSITES[own] if said.kind == "opposite" else said.kind
    job = replace(job, view=said.view or job.view)
    return replace(job, side=side) if job.side else replace(job, relation=side)


def _with_amount(job: Job, amount: str) -> Job:
    distance = _renumbered(job.distance, amount)
    return replace(job, value=_renumbered(job.value, amount), distance=distance)


def _renumbered(old: str, amount: str) -> str:
    """Makes "to fifty percent" of "to 30 percent" and "fifty"."""
    words = spanned(old)
    numbers = [at for at, word in enumerate(words) if is_number(word.text)]
    if not numbers:
        return old
    has_unit = not is_number(spanned(amount)[-1].text)
    last = words[min(numbers[-1] + has_unit, len(words) - 1)]
    return old[: words[numbers[0]].span[0]] + amount + old[last.span[1] :]
