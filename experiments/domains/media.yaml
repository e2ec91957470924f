greet: Hey there!
notify_success(rented): You're all set.
notify_success(playlist): Your playlist's ready.
notify_failure(play): I can't play {} right now.
inform_count(results): I've got {} matches.
offer(title): Check out {}.
offer(rent): You can rent {} for {}.
offer(buy): You can buy {} for {}.
inform(genre): "{} is a {}."
inform(director): "{} directed {}."
inform(author): "{} wrote {}."
inform(stars): It stars {}.
inform(year): It came out in {}.
inform(runtime): It runs {}.
inform(pages): It's {} pages long.
inform(narrator): It's narrated by {}.
inform(won): It won {}.
inform(based_on): It's based on {}.
inform(streaming): "{} is on {}."
inform(not_streaming): "{} isn't on {}."
inform(playing): This is {} by {}.
inform(next): Next up is {}.
inform(explicit=True): This track has explicit lyrics.
inform(subtitles): It has subtitles in {}.
inform(watched): You watched {}.
inform(rated): You gave it {} stars.
inform(liked): "{} liked {}."
inform(disliked): "{} didn't like {}."
inform(friend): One of your friends is {}.
inform(few_critics): Few critics liked {}.
inform(joined): "{} joined {}."
inform(left): "{} left {}."
inform(due): "{} is due back on {}."
inform(press): Press {}.
implicit-confirm(artist): More {}, got it.
confirm(title): You want to watch {}.
confirm(device): You want to watch on the {}.
confirm(subtitles): You want {} subtitles.
confirm(add): I'm adding {} to {}.
confirm(delete): I'm deleting {}.
offer_intent(play): Want to play it?
offer_intent(trailer): Want to see the trailer?
request(mood): What are you in the mood for?
request(audience): Who's watching?
request(device): Which speaker should I use?
request(seen): Have you seen {}?
req_more: Need anything else?
goodbye: Enjoy!
