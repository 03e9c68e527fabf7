"""Everything that the GM can do, as pure functions. Most take a round and return the changed round.

A meaningless edit raises `Refused`. One that bends a rule is obeyed, and logged as a ruling.
"""
