"""Random programs of the spec's samples: on one backend and its twins, or on two backends."""
