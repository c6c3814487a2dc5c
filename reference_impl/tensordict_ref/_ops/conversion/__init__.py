"""New tensordicts, and conversion to and from other containers."""
