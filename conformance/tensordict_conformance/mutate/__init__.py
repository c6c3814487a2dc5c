"""Measures the suite, by planting one fault at a time in a backend that passes it.

`plan` and `campaign` run in the runner. The other modules import the backend, and run in a worker.
"""
