"""Random programs of the spec's samples: on one backend and its twins, or on two backends.

`machine`, `sequence`, `helpers`, `reading`, `referee` and `execute` load only in workers.
"""
