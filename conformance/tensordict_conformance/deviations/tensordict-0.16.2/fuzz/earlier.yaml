# The explanations of 0.15.7, but for those that 0.16 is known to have mended.
format: 2
include:
  - ../../tensordict-0.15.7/fuzz/errors.yaml
  - ../../tensordict-0.15.7/fuzz/metadata.yaml
  - ../../tensordict-0.15.7/fuzz/values.yaml
