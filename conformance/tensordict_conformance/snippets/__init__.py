"""One script on one backend, for `tdspec try`."""
