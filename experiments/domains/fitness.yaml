greet(name): Good to see you, {}!
notify_success(logged): Workout logged.
notify_success(booked): You're booked in.
notify_failure(sync): Your watch didn't sync.
notify_failure(booking): I couldn't get you a spot.
inform_count(classes): There are {} classes today.
offer(class): There's a {} class at {}.
offer(workout): You could try {}.
inform(ran): You ran {}.
inform(ran_on): You ran {} on {}.
inform(cycled): You cycled {}.
inform(swam): You swam {}.
inform(burned): You burned {} calories.
inform(slept): You slept for {}.
inform(metric): Your {} was {}.
inform(up): Your {} went up.
inform(down): Your {} went down.
inform(goal_met): You hit your {} goal.
inform(goal_missed): You didn't hit your {} goal.
inform(best): That's a personal best!
inform(do): Do {}.
inform(rest): Rest for {}.
inform(hold): Hold it for {}.
inform(lift): Lift your {}.
inform(keep): Keep your {} straight.
inform(dont_lock): Don't lock your {}.
inform(works): This works your {}.
inform(teacher): "{} teaches the class."
inform(length): The class lasts {}.
inform(level): The class is for {}.
inform(full): "{} is full."
inform(finished): "{} finished the challenge."
inform(beat): "{} beat {}."
inform(nobody): Nobody in your group has {}.
inform(two_members): Two members have {}.
implicit-confirm(goal): Alright, you're training for {}.
confirm(class): I'm booking you into {}.
confirm(day): The session is on {}.
confirm(time): The session starts at {}.
confirm(trainer): The session is with {}.
confirm(cancel): I'm cancelling {}.
confirm(log): You did {} at {}.
offer_intent(book): Do you want to book it?
offer_intent(share): Do you want to share it with your group?
request(age): How old are you?
request(weight): How much do you weigh?
request(height): How tall are you?
request(pain): Does your {} hurt?
req_more: What's next?
goodbye: Keep it up!
