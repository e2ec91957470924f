greet: Welcome to the visitor line.
notify_success(booking): Your room has been reserved.
notify_failure(match): I'm afraid nothing matches that description.
notify_failure(full): "{} is fully booked."
inform_count(places): There are {} {} in town.
offer(place): "{} is well worth a visit."
inform(type): "{} is a {}."
inform(area): It is in the {}.
inform(named_area): "{} is in the {}."
inform(near): It is near {}.
inform(has): It has {}.
inform(lacks): It does not have {}.
inform(serves): It serves {}.
inform(price): It is {}.
inform(built): It was built in {}.
inform(architect): It was designed by {}.
inform(burned): It burned down in {}.
inform(rebuilt): It was rebuilt in {}.
inform(lived): "{} lived there."
inform(free): "{} is free to enter."
inform(admission): Admission is {} for {}.
inform(opens): It opens at {}.
inform(closes): It closes at {}.
inform(closed): It is closed on {}.
inform(children=True): It is family-friendly.
inform(children=False): It is not family-friendly.
inform(allowed): "{} are welcome."
inform(banned): "{} are not permitted."
inform(all_rooms): All rooms have {}.
inform(some_rooms): Some rooms have {}.
inform(few_know): Few visitors know about it.
inform(walk): That is about {} minutes on foot.
inform(bus): Take the number {} bus to {}.
inform(cross): Cross {}.
inform(turn): Turn {} at {}.
implicit-confirm(area): You are after somewhere in the {}.
confirm(hotel): You would like a room at {}.
confirm(people): You would like a room for {} people.
confirm(nights): You will be staying for {} nights.
confirm(arrival): You will be arriving on {}.
offer_intent(book): Shall I book it for you?
offer_intent(directions): Would you like directions?
request(area): Which part of town would you prefer?
request(budget): How much would you like to spend?
request(parking): Will you need parking?
request(approval): Have I got that right?
req_more: Is there anywhere else you would like to hear about?
goodbye: Enjoy your stay.
