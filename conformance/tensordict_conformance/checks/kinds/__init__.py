"""One module for each kind, whose `build` makes that container through the public API."""
