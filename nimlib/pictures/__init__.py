"""The lessons' illustrations and special boards, with a file for each topic.

A function that returns a `Figure` is a picture: put it on the last line of a cell to see it. One
that returns a list of frames is for `step_through`. A `Board` is for `play(..., board=...)`.
"""
