greet: Thanks for calling Elm Street Health.
notify_success(booking): Your appointment is booked.
notify_success(refill): We've sent your refill request.
notify_success(cancel): We've cancelled your appointment.
notify_failure(refill): We weren't able to refill your {}.
notify_failure(slot): There are no appointments on {}.
inform_count(prescriptions): You have {} prescriptions on file.
offer(slot): "{} has an opening at {}."
offer(doctor): You could see {}.
inform(ready): Your {} is ready for pickup.
inform(waiting): Your {} is not ready yet.
inform(copay): Your copay is {}.
inform(refills): It has {} refills left.
inform(expired): The prescription has expired.
inform(prescriber): It was prescribed by {}.
inform(covered): Your plan covers {}.
inform(uncovered): Your plan doesn't cover {}.
inform(dose): Take {} {}.
inform(with_food): Take it with food.
inform(avoid): Do not {} while taking this medicine.
inform(side_effect): This medicine may cause {}.
inform(some_feel): Some patients feel {}.
inform(emergency): Call 911 if you have {}.
inform(stop): Stop taking {}.
inform(start): Start taking {} on {}.
inform(specialty): "{} is a {}."
inform(speaks): "{} speaks {}."
inform(new_patients): "{} is accepting new patients."
inform(away): "{} is away until {}."
inform(visit): You saw {} on {}.
inform(result): Your {} result was {}.
inform(due): "{} is due for {}."
inform(hours): The pharmacy is open until {} on {}.
inform(bring): Please bring your {}.
inform(early): Please arrive {} minutes early.
inform(late_fee): That carries a {} late cancellation fee.
implicit-confirm(drug): You're calling about your {}.
confirm(doctor): Your appointment will be with {}.
confirm(date): Your appointment will be on {}.
confirm(time): Your appointment will be at {}.
confirm(site): Your appointment will be at our {} office.
confirm(cancel): You'd like to cancel your {} appointment.
offer_intent(reminder): Would you like a text reminder?
request(name): May I have your full name?
request(birth): May I have your date of birth?
request(allergies): Do you have any allergies?
request(medicines): Are you taking any other medicines?
request(approval): Does that work for you?
req_more: Can we help with anything else today?
goodbye: Take care.
