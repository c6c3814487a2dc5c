"""The format of pickles: the paths that they name, and the state that they hold."""
