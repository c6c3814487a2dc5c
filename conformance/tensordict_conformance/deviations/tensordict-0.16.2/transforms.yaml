format: 1
deviations:
- reason: '`symbolic_trace` is documented to support a sequence of traceable modules. If the modules have
    names, it loops over the names and raises an AttributeError.'
  cases:
  - prototype.symbolic_trace::named
- reason: The traced module is documented to have the inputs and outputs of the original. It passes a
    dict of `in_keys` by position, which swaps arguments without an error, and it ignores a selection
    of out keys.
  cases:
  - prototype.symbolic_trace::argument-names
  - prototype.symbolic_trace::selection
- reason: '`clear_refs_for_compile_` is documented to return `self`. A tensorclass returns a new instance.'
  cases:
  - TensorDictBase.clear_refs_for_compile_::keeps[tensorclass]
