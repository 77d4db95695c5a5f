"""The games' rules, the theorems about them, and the search that works from the rules alone.

Start with `nimbers`, `impartial` and `nim`, and then `partizan`. Each family of games has a module
of its own. Nothing here draws or imports Jupyter.
"""
