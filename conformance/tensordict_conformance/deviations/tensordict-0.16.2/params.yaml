format: 1
deviations:
- reason: A reset_parameters that loops over parameters() resets nothing, so all the copies of a recurrent
    layer start equal.
  cases:
  - nn.EnsembleModule::recurrent-start-different
- reason: An EnsembleModule is a TensorDictModuleBase, yet building an ensemble of one raises KeyError.
  cases:
  - nn.EnsembleModule::nest
- reason: The state-dict hook of a submodule gets its prefix, but a dict whose keys lack it, so a hook
    that works under torch's state_dict raises KeyError.
  cases:
  - from_module::state-dict-nested
  - TensorDictBase.from_module::state-dict-nested
  - TensorDict.from_module::state-dict-nested
- reason: A deep copy unties a parameter that the module also holds elsewhere. In plain torch it stays
    one.
  cases:
  - params-in-modules::deepcopy-ties
- reason: With inplace=True, a tied weight keeps the block's value after the block.
  cases:
  - TensorDictBase.to_module::inplace-tied
- reason: With use_state_dict=True, the end of the block passes the module's own values through its load
    hooks, which changes them.
  cases:
  - TensorDictBase.to_module::state-dict-block
