"""Errors that belong to two built-in classes, because callers catch either."""


class ValueRuntimeError(ValueError, RuntimeError):
    """A value that does not fit."""


class KeyRuntimeError(KeyError, RuntimeError):
    """A key that does not fit."""


class IndexRuntimeError(IndexError, RuntimeError):
    """A dimension or an index that is out of range."""


class IndexValueError(IndexError, ValueError):
    """A dimension out of range, where the API has a ValueError and torch an IndexError."""


class KeyThroughLeafError(ValueError):
    """A nested key that goes on below a leaf."""
