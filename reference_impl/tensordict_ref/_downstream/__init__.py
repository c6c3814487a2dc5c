"""The private names that released dependents use, as thin adapters over the library.

Importing this package adds the methods to their classes. The rest of the library never calls
them, so that it is free to differ from upstream inside.
"""

from . import containers, modules  # noqa: F401
