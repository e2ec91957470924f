"""English to the k best utterances.

`acts` takes off a response such as "yes", and `tagging` finds the force, the steps and each role's
words. `syntax` cuts a role into phrases and attaches them, at the costs in data/grammar.toml.
`semantics` builds a concept graph from each tree, and `reader` joins the steps. To change a
preference, change its cost and add a row to tests/read/test_graphs.py.
"""
