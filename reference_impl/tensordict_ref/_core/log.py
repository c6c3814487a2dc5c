"""The library's logger."""

import logging

logger = logging.getLogger("tensordict")
# Upstream configures the same logger if it is imported beside us, and a user may have.
if not logger.handlers:
    _handler = logging.StreamHandler()
    _handler.setFormatter(logging.Formatter("%(asctime)s [%(name)s][%(levelname)s] %(message)s"))
    logger.addHandler(_handler)
    logger.setLevel(logger.level or logging.INFO)
    logger.propagate = False
