greet: Welcome back.
notify_success(route): Your route is set.
notify_success(sent): Message sent.
notify_failure(route): I couldn't find a route.
notify_failure(lock): I couldn't lock the car.
inform_count(chargers): I found {} chargers along your route.
offer(place): There's {} in {}.
offer(detour): I can take you via {}.
inform(distance): It's {} away.
inform(drive_time): The drive takes {}.
inform(arrival): You'll arrive at {}.
inform(saves): That saves {}.
inform(adds): That adds {}.
inform(tolls=True): This route has tolls.
inform(tolls=False): This route has no tolls.
inform(ferry=True): This route includes a ferry.
inform(turn): Turn {} onto {}.
inform(continue): Continue for {}.
inform(exit): Take exit {}.
inform(traffic): There's heavy traffic on {}.
inform(road_closed): "{} is closed."
inform(open): The {} is open.
inform(locked): The {} is locked.
inform(on): The {} is on.
inform(off): The {} is off.
inform(pressure): The {} tire is at {} psi.
inform(tire_low): One tire is low.
inform(tire_worn): One tire is worn.
inform(battery): Your battery is at {}.
inform(range): You have {} of range.
inform(power): It charges at {}.
inform(stalls): It has {} free stalls.
inform(called): "{} called."
inform(texted): "{} texted you at {}."
inform(pull_over): Pull over when it's safe.
implicit-confirm(destination): Navigating to {}.
confirm(destination): You want to go to {}.
confirm(stop): You want to stop at {}.
confirm(avoid): You want to avoid {}.
confirm(temperature): You want the {} side at {} degrees.
confirm(recipient): The message goes to {}.
confirm(message): The message says "{}".
offer_intent(navigate): Want me to take you there?
offer_intent(call): Want me to call {}?
request(destination): Where are you headed?
request(departure): When do you want to leave?
request(recipient): Who's the message for?
request(message): What do you want to say?
req_more: Anything else?
goodbye: Drive safe.
