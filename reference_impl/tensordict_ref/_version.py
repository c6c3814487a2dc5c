"""The release of the API that is implemented. Dependents parse it to choose what to call."""

__version__ = "0.16.2+ref"
