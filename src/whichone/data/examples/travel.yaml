# A phrasebook for the travel domain of the SPoT paper. {} marks where a value goes.
welcome: Welcome.
goodbye: Have a good trip.

request(orig-city): What airport would you like to fly out of?
request(dest-city): Where would you like to go?
request(depart-time): What time would you like to leave?
request(date):
  - When do you want to leave?
  - Do you want to leave on {} or {}?
request(passengers): How many tickets do you need?

implicit-confirm(orig-city): You are leaving from {}.
implicit-confirm(dest-city): You are going to {}.
implicit-confirm(month): You are leaving in {month}.
implicit-confirm(day-number): You are leaving on the {ordinal}.
implicit-confirm(depart-time): You are leaving at {}.

confirm(orig-city): You are leaving from {}.
confirm(dest-city): You are going to {}.
confirm(date): The departure date is {}.
confirm(passengers): You need {} tickets.

inform_count(flights): I found {} flights.
offer(airline): There is a {} flight.
offer(depart-time): The flight leaves at {}.
offer(price): It costs {}.

inform(depart-time): Your flight leaves at {}.
inform(arrive-time): Your flight arrives at {}.
inform(return-time): Your return flight leaves at {}.
inform(nonstop=True): Your flight is nonstop.
inform(nonstop=False): Your flight is not nonstop.
inform(price): The ticket costs {}.
inform(refundable=True): The ticket is refundable.
inform(refundable=False): The ticket is not refundable.
