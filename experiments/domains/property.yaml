greet: Hi, thanks for getting in touch.
notify_success(viewing): Your viewing is booked.
notify_failure(viewing): I wasn't able to book that viewing.
notify_failure(search): Nothing in {} matches your search.
inform_count(flats): We have {} flats in {}.
offer(flat): You might like {}.
offer(viewing): I can show you {} on {}.
inform(type): "{} is a {}."
inform(has): It has {}.
inform(lacks): It doesn't have {}.
inform(near): It is near {}.
inform(floor): It is on the {} floor.
inform(furnished=True): It is furnished.
inform(furnished=False): It is unfurnished.
inform(available): It is available from {}.
inform(rent): The rent is {} a month.
inform(deposit): The deposit is {}.
inform(includes): The rent includes {}.
inform(excludes): The rent doesn't include {}.
inform(allowed): "{} are allowed."
inform(banned): "{} aren't allowed."
inform(building): The building has {}.
inform(faces): The {} faces {}.
inform(let): "{} has already been let."
inform(some_flats): Some flats have {}.
inform(every_tenant): Every tenant needs {}.
inform(landlord): The landlord is {}.
inform(agent): "{} will meet you there."
inform(lives): "{} lives in the building."
inform(viewed): You viewed {} on {}.
inform(applied): You applied for {}.
inform(bring): Please bring {}.
implicit-confirm(area): So you're looking in {}.
implicit-confirm(budget): So your budget is {}.
confirm(flat): The viewing is at {}.
confirm(day): The viewing is on {}.
confirm(time): The viewing is at {}.
confirm(withdraw): You're withdrawing your application for {}.
confirm(apply): You're applying for {}.
offer_intent(view): Would you like to see it?
offer_intent(alert): Would you like an alert for new listings?
request(area): Which area do you prefer?
request(budget): What's your budget?
request(bedrooms): How many bedrooms do you need?
request(pets): Do you have any pets?
request(parking): Do you need parking?
req_more: Anything else you'd like to know?
goodbye: Good luck with the search!
