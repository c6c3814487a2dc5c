"""Measures the suite, by planting one fault at a time in a backend that passes it."""
