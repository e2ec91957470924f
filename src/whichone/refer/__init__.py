"""Things to the words that single them out.

`traits` lists what is true of a thing and which rivals that rules out, and `drafts` combines
traits until no rival is left. `search` words each draft and resolves it, and says more if the
resolver took it for something else. A question's options keep to what shows at a glance.
"""
