greet: Good day.
notify_success: Your tickets are booked.
notify_failure(seat): I could not reserve a seat.
notify_failure(payment): Your payment did not go through.
inform_count(trains): There are {} trains that suit.
offer(train): There is a train at {}.
offer(fare): You could buy {} for {}.
inform(departs): The train leaves {} at {}.
inform(arrives): The train reaches {} at {}.
inform(platform): It leaves from platform {}.
inform(calls): It calls at {}.
inform(skips): It does not call at {}.
inform(direct=True): It is a direct service.
inform(direct=False): It is not a direct service.
inform(fare): The fare is {}.
inform(has): The train has {}.
inform(lacks): The train does not have {}.
inform(delayed): The {} is delayed by {}.
inform(cancelled): The {} is cancelled.
inform(on_time): The {} is on time.
inform(cause): This is due to {}.
inform(change): Change at {}.
inform(take): Take the {} to {}.
inform(portion): The {} coaches go to {}.
inform(seat): "{} is in seat {}."
inform(refundable=False): Your ticket is not refundable.
inform(changeable=True): Your ticket is changeable.
inform(valid): Your ticket is valid on {}.
inform(not_valid): Your ticket is not valid on {}.
inform(no_trains): No trains are running to {}.
inform(most_trains): Most trains are running to {}.
inform(travelled): You travelled to {}.
inform(paid): You paid {}.
inform(reference): Your booking reference is {}.
implicit-confirm(to): Looking at trains to {}.
confirm(from): You are travelling from {}.
confirm(to): You are travelling to {}.
confirm(date): You are travelling on {}.
confirm(class): You are travelling in {} class.
confirm(return): You are returning on {}.
confirm(tickets): You would like {} tickets.
confirm(cancel): You would like to cancel the {}.
offer_intent(book): Would you like to book it?
offer_intent(refund): Would you like to claim a refund?
request(from): Where are you travelling from?
request(to): Where are you travelling to?
request(date): What day are you travelling?
request(railcard): Do you have a railcard?
req_more: Can I help with anything else?
goodbye: Have a pleasant journey.
