greet: Hi there!
notify_success(order): Your order's in!
notify_success(return): Your return is all set up.
notify_failure(payment): Sorry, your card was declined.
notify_failure(code): The code {} didn't work.
inform_count(results): We found {} matches.
inform_count(orders): You've got {} open orders.
offer(product): You might like the {}.
inform(price): It costs {}.
inform(item_price): The {} costs {}.
inform(rating): It's rated {} stars.
inform(color): It comes in {}.
inform(material): It's made of {}.
inform(washable=True): It's machine washable.
inform(waterproof=False): It isn't waterproof.
inform(in_stock): The {} is in stock.
inform(sold_out): The {} is sold out.
inform(added): We added {} to your cart.
inform(removed): We removed {} from your cart.
inform(total): Your total comes to {}.
inform(ordered): You ordered {}.
inform(shipped): It shipped on {}.
inform(arrives): Your {} will arrive {}.
inform(scan): Your package reached {} on {}.
inform(signed): "{} signed for it."
inform(refund): We'll refund {} to your {}.
inform(email): We'll email you {}.
inform(final_sale): This item is final sale.
inform(returnable=False): This item can't be returned.
inform(most_fit): Most buyers say it runs small.
inform(most_recommend): Most buyers would recommend it.
inform(charged=False): You haven't been charged.
inform(free_shipping): Orders over {} ship free.
inform(print): Print the return label.
inform(attach): Stick it on the box.
inform(drop): Drop the box off at {}.
implicit-confirm(search): You're looking for {}.
confirm(item): You're ordering {}.
confirm(address): We'll ship your order to {}.
confirm(speed): We'll ship your order by {}.
confirm(payment): You're paying with {}.
offer_intent(cart): Want to add it to your cart?
offer_intent(notify): Want a heads-up when it's back?
request(size): What size do you need?
request(color): What color would you like?
request(reason): Why are you returning it?
request(resolution): Would you like a refund or an exchange?
request(approval): Ready to check out?
req_more: Need anything else?
goodbye: Happy shopping!
