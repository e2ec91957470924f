format: whichone wordings
version: 1
wordings:
- for:
    implicit-confirm(dest-city): You are traveling to {}.
    implicit-confirm(orig-city): You are leaving from {}.
  say: So that is {orig-city} to {dest-city}.
  turns: 12
- for:
    request(date): Do you want to leave on {} or {}?
  say: Is the boat for {date} or {date 2}?
  needs: boat
