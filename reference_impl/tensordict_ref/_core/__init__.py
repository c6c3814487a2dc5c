"""What every topic builds on: the primitives, keys, errors and the assembled base class."""
