"""What a program uses of the API, and which promises it therefore relies on.

`sources` reads the program and `tracing` watches it run. Each gives a `Usage`, which `reliance`
turns into cases.
"""
