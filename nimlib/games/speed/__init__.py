"""Fast but obscure ways to compute values that the other modules define plainly.

You don't need any of this to understand the games. The tests compare each method with a search.
"""
