greet: Thank you for contacting the IT Service Desk.
notify_success(ticket): Your ticket has been created.
notify_success(reset): Your password has been reset.
notify_failure(install): The installation failed.
notify_failure(verify): We were unable to verify your identity.
inform_count(tickets): You have {} open tickets.
offer(slot): A technician is available on {} at {}.
offer(loaner): We can lend you {}.
inform(number): The ticket number is {}.
inform(priority): The ticket is {} priority.
inform(assignee): The ticket is assigned to {}.
inform(status): Ticket {} is {}.
inform(down): "{} is unavailable."
inform(up): "{} is operating normally."
inform(access): "{} has access to {}."
inform(no_access): "{} does not have access to {}."
inform(only_admins): Only administrators can {}.
inform(some_users): Some users cannot {}.
inform(all_devices): All laptops must be {}.
inform(approved): "{} approved the request."
inform(rejected): "{} rejected the request."
inform(signin): Someone signed in from {}.
inform(locked): Your account was locked.
inform(password_changed): Your password was changed.
inform(open): Open {}.
inform(select): Select {}.
inform(restart): Restart your {}.
inform(no_unplug): Do not unplug your {}.
inform(erases): This will erase your local files.
inform(duration): This takes about {}.
inform(temp_password): A temporary password was sent to {}.
inform(expires): It expires in {}.
inform(disk): Your laptop has {} of free space.
inform(requires): The update requires {}.
implicit-confirm(issue): You are reporting a problem with {}.
confirm(device): The order is for {}.
confirm(site): The order will be delivered to {}.
confirm(cost_centre): The order will be charged to {}.
confirm(grant): "{} will be added to {}."
confirm(revoke): "{} will be removed from {}."
confirm(wipe): Your {} will be wiped.
offer_intent(ticket): Would you like to raise a ticket?
offer_intent(escalate): Would you like to speak to an engineer?
request(employee_id): What is your employee ID?
request(asset_tag): What is your asset tag?
request(onset): When did the problem start?
request(tried): Have you restarted your {}?
request(error): Do you see an error message?
req_more: Is there anything else we can assist you with?
goodbye: Thank you, and have a good day.
