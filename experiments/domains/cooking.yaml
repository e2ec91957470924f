greet: Hello, chef!
notify_success(saved): I've saved the recipe.
notify_success(list): Your shopping list is updated!
notify_failure(ingredient): Sorry, I couldn't find a recipe with {}.
inform_count(recipes): I found {} recipes you might love.
offer(recipe): How about {}?
offer(substitute): You can use {} instead of {}.
inform(serves): It serves {}.
inform(takes): It takes {}.
inform(calories): It has {} calories per serving.
inform(vegan=True): It is vegan.
inform(vegan=False): It is not vegan.
inform(gluten_free=True): It is gluten-free.
inform(gluten_free=False): It is not gluten-free.
inform(freezes=True): It freezes well.
inform(contains): "{} contains {}."
inform(free_of): "{} does not contain {}."
inform(need): You will need {}.
inform(out_of): You don't have any {}.
inform(preheat): Preheat the oven to {}.
inform(chop): Chop the {}.
inform(add): Add {}.
inform(stir): Stir for {}.
inform(bake): Bake for {}.
inform(rest): Let it rest for {}.
inform(remove): Take the {} out of the pan.
inform(dont_boil): Do not let it boil.
inform(keep_lid): Keep the lid on.
inform(timer): Your {} timer has {} left.
inform(author): The recipe is by {}.
inform(cooks_add): Some cooks add {}.
inform(cooks_skip): Some cooks leave out the {}.
inform(allergy): "{} is allergic to {}."
inform(cooked): You made {} on {}.
implicit-confirm(diet): Okay, {} recipes only.
confirm(add_item): I'll add {} to your shopping list.
confirm(remove_item): I'll remove {} from your shopping list.
confirm(timer): I'll set a timer for {}.
confirm(meal): I'll plan {} for {}.
offer_intent(start): Shall we start cooking?
offer_intent(shop): Shall I add {} to your shopping list?
request(servings): How many people are you cooking for?
request(time): How much time do you have?
request(allergies): Does anyone have an allergy?
request(have): Do you have {}?
req_more: What else can I help you with?
goodbye: Enjoy your meal!
