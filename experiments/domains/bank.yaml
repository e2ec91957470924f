greet: Welcome to Harbor Bank.
notify_success(transfer): Your transfer has been sent.
notify_success(lock): I have locked your card.
notify_failure(payment): The payment did not go through.
notify_failure(verify): I could not verify your identity.
inform_count(transactions): I found {} transactions.
inform_count(accounts): You have {} accounts with us.
offer(account): I recommend the {} account.
offer(card): You qualify for the {} card.
inform(balance): Your {} account has a balance of {}.
inform(spent): You spent {} at {}.
inform(merchant): There was a charge from {}.
inform(posted): It posted on {}.
inform(received): You received {} from {}.
inform(due): Your {} payment is due on {}.
inform(minimum): The minimum payment is {}.
inform(rate): It earns {} interest.
inform(monthly_fee=False): It does not have a monthly fee.
inform(minimum_balance=False): It does not require a minimum balance.
inform(cashback): It pays {} back on {}.
inform(locked): Your {} card is locked.
inform(active): Your {} card is active.
inform(arrival): The money will arrive on {}.
inform(reference): Your reference number is {}.
inform(fee): The fee is {}.
inform(holder): "{} is an authorized user."
inform(declined): A payment to {} was declined.
inform(overdrawn=False): None of your accounts are overdrawn.
inform(some_pending): Some transactions are pending.
inform(some_foreign): Some transactions were made abroad.
inform(irreversible): This cannot be undone.
inform(open_app): Open the mobile app.
inform(tap): Tap {}.
inform(keep_secret): Do not share your {} with anyone.
implicit-confirm(account): You asked about your {} account.
confirm(amount): You want to send {}.
confirm(recipient): You want to send the money to {}.
confirm(source): The money will come from your {} account.
confirm(date): The transfer will be made on {}.
confirm(close): You want to close your {} account.
offer_intent(dispute): Would you like to dispute the charge?
offer_intent(replace): Would you like to order a new card?
request(amount): How much do you want to send?
request(recipient): Who do you want to send it to?
request(identity): What is your {}?
request(recognize): Do you recognize this charge?
request(approval): Is that correct?
req_more: Is there anything else I can help you with?
goodbye: Thank you for banking with us.
