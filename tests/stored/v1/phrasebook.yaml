implicit-confirm(orig-city): You are leaving from {}.
implicit-confirm(dest-city): You are traveling to {}.
request(depart-time): What time would you like to leave?
inform(nonstop=True): Your flight is nonstop.
request(date):
  - When do you want to leave?
  - Do you want to leave on {} or {}?
