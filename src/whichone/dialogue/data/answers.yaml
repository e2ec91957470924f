# Answers to questions, and what is said on acting. A phrasebook may reword these as it may replies.yaml.
answer(fact): "{}."
answer(yes):
  - Yes.
  - Yes, {}.
answer(no):
  - No.
  - No, {}.
answer(unknown): I can't tell.
answer(there_is): There is {}.
answer(there_are): There are {}.
answer(yes_there_is): Yes, there is {}.
answer(yes_there_are): Yes, there are {}.
answer(none): No, I don't see {}.
answer(doubt): I can't tell whether there is {}.
answer(doubt_several): I can't tell whether there are {}.
answer(more): I can't tell about {} more.
answer(rest): That leaves {} more.
answer(no_place): I don't know where {}.
answer(no_colour): I can't tell what colour {}.
acknowledge(deeds): OK, I'll {}.
