# The examples in upstream's docstrings whose output the reference does not repeat.
format: 1
deviations:
  - reason: The example prints a class, which shows the private module that upstream defines it in.
    cases:
      - TensorDictBase.entry_class::docstring
