"""Differential fuzzing: the same random programs on two backends.

`helpers`, `reading`, `referee` and `execute` import torch, and so load only in workers.
"""
