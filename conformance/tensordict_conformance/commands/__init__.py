"""The subcommands of `tdspec`."""
