greet: Good morning.
notify_success(create): Event created.
notify_success(invite): The invitations went out.
notify_failure(move): I couldn't move {}.
notify_failure(room): No rooms are available at {}.
inform_count(events): You have {} events {}.
offer(time): Everyone is free at {}.
offer(room): "{} is available."
inform(event): You have {} at {}.
inform(next): Your next meeting is {}.
inform(start): It starts at {}.
inform(end): It ends at {}.
inform(place): It is in {}.
inform(organizer): It was organized by {}.
inform(free): You are free on {}.
inform(busy): "{} is busy on {}."
inform(accepted): "{} has accepted."
inform(declined): "{} has declined."
inform(silent): "{} has not replied."
inform(nobody_accepted): Nobody has accepted.
inform(nobody_declined): Nobody has declined.
inform(moved): I moved {} to {}.
inform(cancelled): "{} cancelled {}."
inform(rescheduled): "{} rescheduled {} for {}."
inform(conflict): That overlaps with {}.
inform(seats): It seats {}.
inform(equipment): It has {}.
inform(birthday): "{}'s birthday is on {}."
inform(reminder): I will remind you {} before.
inform(todo): Remember to {}.
inform(leave): Leave by {} to get there on time.
inform(recurring): This is a recurring event.
implicit-confirm(day): Here is your schedule for {}.
confirm(title): The meeting is called {}.
confirm(date): The meeting is on {}.
confirm(time): The meeting is at {}.
confirm(length): The meeting lasts {}.
confirm(guest): I will invite {}.
confirm(delete): I will delete {}.
offer_intent(reschedule): Should I look for another time?
offer_intent(nudge): Should I send them a reminder?
request(day): What day is the meeting?
request(time): What time is the meeting?
request(guests): Who should I invite?
request(scope): Do you mean this one or the whole series?
request(approval): Is that OK?
req_more: What else can I do?
goodbye: Have a productive day.
