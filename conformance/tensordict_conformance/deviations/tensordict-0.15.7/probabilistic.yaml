format: 1
deviations:
  - reason: The tolerance is compared strictly, so with none a value does not match itself.
    cases: ["nn.distributions.Delta::exact"]
  - reason: For an event of several dimensions it reduces a batch dimension in place of an event dimension.
    cases: ["nn.distributions.Delta.log_prob::matrix-event"]
  - reason: Only the chosen category has a gradient, that of the logarithm of the relaxed sample. The docs promise the relaxed sample's own.
    cases: ["nn.OneHotCategorical.rsample::gradient"]
  - reason: It writes the expanded outputs into the input, whose batch size does not fit them.
    cases: ["nn.ProbabilisticTensorDictSequential.forward::selected-samples"]
  - reason: A nested sequence is a documented last module, but its own earlier modules are not run, so the parameters are missing.
    cases: ["nn.ProbabilisticTensorDictSequential.get_dist::nested-last"]
  - reason: A module with a composite distribution raises a batch-size error unless it is the only probabilistic one.
    cases: ["nn.ProbabilisticTensorDictSequential.get_dist::nested-composite"]
  - reason: It expands samples that already have the dimensions of `num_samples`, so it cannot score the sequence's own output.
    cases: ["nn.ProbabilisticTensorDictSequential.log_prob::several-draws"]
  - reason: "`inv_softplus` of a number above 88 is infinite, and so `biased_softplus` with such a bias is too."
    cases: ["nn.inv_softplus::large-number"]
