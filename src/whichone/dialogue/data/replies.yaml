# What a Conversation says. Copy this file, reword it, and pass it as the phrasebook.
acknowledge(thing): OK, {}.
acknowledge(cancelled): OK, never mind.
acknowledge(agreed): OK.
confirm(thing): Do you mean {}?
confirm(that): Do you mean that one?
confirm(those): Do you mean those?
request(choice):
  - Do you mean {}, or {}?
  - Do you mean {}, {}, or {}?
inform(count): There are {}.
request(thing): Which one do you mean?
request(several): Which {} do you mean?
request(detail): Can you describe it another way?
inform(doubt): I'm not sure which {} you mean.
request(neighbour): What is {} next to?
request(other_neighbour): What else is near {}?
request(position): I see {} in a row. Which is it, counting from the left?
request(single): Could you ask for one thing at a time?
request(colour): What colour is it?
request(area): Which room is it in?
request(landmark): "{}?"
inform(missing): I don't see {}.
inform(fewer): I only see {}.
inform(fewer_like_that): I only see {} like that.
inform(no_other): I don't see any other {}.
inform(gone): I don't see it any more.
inform(one_unseen): I can't see one {} at the moment.
inform(place_gone): I don't see the last place any more.
inform(lost_track): I have lost track of it.
inform(unclear): I didn't catch which thing you mean.
apologise(lost): Sorry, I can't work out which one you mean.
inform(unchecked): I can't tell whether {}.
request(theme): Which thing do you mean?
request(tool): What should I use?
request(goal): Where should I put it?
request(holder): What should I put it on, in or next to?
request(route): Where should I go?
confirm(deeds): Shall I {}?
inform(no_request): I didn't catch anything that I should do.
apologise(not_now): Sorry, I can only do things right away. Please ask me when it is time.
apologise(unable): Sorry, that is not something I can do.
apologise(circular): Sorry, I can't move a thing to itself, or to something that it holds.
apologise(unanswerable): Sorry, I can't tell you that.
apologise(complex): Sorry, that is too much for me to follow.
