greet: Hello, I am ready to help.
notify_success: I have finished the task.
notify_failure(find): I could not find the {}.
notify_failure(lift): I could not lift the {}.
notify_failure: I had to stop.
inform_count(objects): I can see {} {}.
offer(fetch): I can bring you {}.
inform(went): I went to the {}.
inform(picked): I picked up the {}.
inform(put): I put the {} in the {}.
inform(put_it): I put it on the {}.
inform(opened): I opened the {}.
inform(closed): I closed the {}.
inform(vacuumed): I vacuumed the {}.
inform(mopped): I mopped the {}.
inform(skipped): I did not clean the {}.
inform(gave): I gave the {} to {}.
inform(dropped): I dropped the {}.
inform(broke): It broke.
inform(location): The {} is on the {}.
inform(state): The {} is {}.
inform(too_heavy): It is too heavy for me.
inform(person): "{} is in the {}."
inform(asked): "{} asked for {}."
inform(blocking): The {} is blocking the door.
inform(battery): My battery is at {} percent.
inform(bin_full): My dust bin is full.
inform(docking): I will return to my dock.
inform(all_washed): Every plate has been washed.
inform(some_wet): Some towels are still wet.
inform(some_folded): Some towels are folded.
inform(nothing_on): There is nothing on the {}.
inform(cannot): I cannot {}.
inform(remove): Please remove the {}.
inform(rinse): Please rinse it.
inform(press): Please press the {} button.
inform(keep_out): Please stay out of the {}.
implicit-confirm(object): You want the {}.
confirm(fetch): I will fetch the {}.
confirm(source): I will take it from the {}.
confirm(destination): I will bring it to the {}.
confirm(clean): I will clean the {} at {}.
confirm(discard): I will throw away the {}.
offer_intent(search): Shall I look in the {}?
request(which): Which {} do you mean?
request(place): Where should I put the {}?
request(start): When should I start?
request(approval): May I go ahead?
req_more: Do you have another task for me?
goodbye: Call me if you need me.
