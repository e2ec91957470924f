greet: Welcome home.
notify_success: Done.
notify_success(scene): "{} mode is set."
notify_failure(reach): I can't reach {}.
notify_failure(arm): I couldn't arm the alarm.
inform_count(lights): "{} lights are on."
inform_count(devices): I found {} new devices.
offer(scene): You could try {} mode.
inform(on): "{} is on."
inform(off): "{} is off."
inform(open): "{} is open."
inform(locked): "{} is locked."
inform(unlocked): "{} isn't locked."
inform(turned_on): I turned on {}.
inform(turned_off): I turned off {}.
inform(dimmed): I dimmed {} to {}.
inform(temperature): It's {} degrees in the {}.
inform(setpoint): The thermostat is set to {}.
inform(mode): The thermostat is in {} mode.
inform(battery): "{} has a low battery."
inform(offline): "{} is offline."
inform(last_seen): It was last online {}.
inform(home): "{} is home."
inform(arrived): "{} got home at {}."
inform(left): "{} left at {}."
inform(motion): There's motion in the {}.
inform(someone_rang): Someone rang the doorbell at {}.
inform(someone_parcel): Someone left a package.
inform(all_closed): All the windows are closed.
inform(all_locked): All the windows are locked.
inform(nobody_home): Nobody is home.
inform(smoke): There's smoke in the {}.
inform(get_out): Get everyone outside.
inform(call): Call {}.
inform(unplug): Unplug {}.
inform(wait): Wait {} seconds.
inform(replug): Plug it back in.
inform(usage): "{} used {} today."
implicit-confirm(room): OK, the {}.
confirm(device): You want {} on.
confirm(time): The routine will start at {}.
confirm(days): The routine will run on {}.
confirm(unlock): Unlock {}?
offer_intent(close): Want me to close it?
request(room): Which room?
request(brightness): How bright do you want it?
request(color): What color do you want it?
req_more: Anything else?
goodbye: Good night.
