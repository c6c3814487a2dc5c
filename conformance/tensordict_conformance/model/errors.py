"""The one error that commands report without a traceback."""


class CannotRun(Exception):
    """The request cannot be carried out at all. Commands exit with status 2."""
