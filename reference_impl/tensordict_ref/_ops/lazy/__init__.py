"""The ways to and from a lazy stack."""
