# Invalid calls.
format: 2
explanations:
  - verdict: hardened
    reason: A call that raises has made part of its change.
    aspects: [keys, shape, values, dtype, names, source, readable]
    it: {facts: [raises, changed]}
    other: {facts: [raises, unchanged]}
  - verdict: hardened
    reason: A dimension, a position or a size that torch refuses is accepted.
    operations: [cat, stack, flatten, narrow, split, repeat_interleave, gather, "update::cloned", "__i*__::other", "*_::other", __setitem__, update_at_]
    aspects: [raises]
    it: {facts: [returns, unlike-torch]}
    other: {facts: [raises, like-torch, unchanged]}
  - verdict: hardened
    reason: cat accepts a dimension out of range for an empty batch, as torch does for a legacy reason.
    operations: [cat]
    aspects: [raises]
    given: [size-0]
    it: {facts: [returns]}
    other: {facts: [unchanged], shows: Dimension .* is out of range}
  - verdict: open
    reason: torch overlooks a position out of range if nothing is written. A backend may refuse it.
    operations: [__setitem__, update_at_, set_at_]
    aspects: [raises]
    it: {facts: [returns, unchanged]}
    other: {facts: [unchanged], shows: '^IndexError: index .*out of bounds'}
  - verdict: open
    reason: torch overlooks a position out of range if nothing is read. A lazy stack may refuse it.
    operations: [__getitem__]
    aspects: [raises]
    given: [stacks]
    it: {shows: out of bounds for the stack dim}
    other: {facts: [like-torch, size-0]}
  - verdict: bug
    reason: Too many names are accepted, and all dropped, if as many of them are None as there are dimensions.
    operations: [names, rename]
    aspects: [raises]
    code: None
    it: {facts: [returns]}
    other: {facts: [unchanged], shows: need as many names}
  - verdict: bug
    reason: A tensordict with no batch dimensions accepts a name, and drops it.
    operations: [names, rename, refine_names]
    aspects: [raises]
    given: [no-dims]
    it: {facts: [returns]}
    other: {facts: [unchanged], shows: 0 batch dimensions need}
  - verdict: bug
    reason: A lazy stack accepts more names than it has dimensions.
    operations: [names, rename]
    aspects: [raises]
    given: [lazy]
    it: {facts: [returns]}
    other: {facts: [unchanged], shows: need as many names}
  - verdict: bug
    reason: A lazy stack raises AttributeError for a missing nested key, where the docs promise KeyError.
    operations: [set_at_]
    aspects: [error-class]
    given: [lazy]
    it: {shows: "'NoneType' object has no attribute"}
    other: {facts: [unchanged], shows: ^KeyError}
  - verdict: open
    reason: The lock of a nested tensordict need not refuse a call that changes none of its keys.
    operations: [update, "select::inplace", "exclude::inplace", filter_empty_]
    aspects: [raises]
    given: [locked, unlocked-root]
    it: {shows: Cannot modify locked}
    other: {facts: [returns, sound, locks-held]}
  - verdict: bug
    reason: A tensorclass takes a key that is none of its fields.
    operations: [setdefault, set_, set]
    aspects: [raises]
    given: [tensorclass]
    it: {facts: [returns]}
    other: {facts: [unchanged], shows: has no field}
  - verdict: open
    reason: A tensorclass need not take a dict in an indexed write.
    operations: ["__setitem__::dict"]
    aspects: [raises, error-class]
    given: [tensorclass]
    it: {shows: __setitem__ only supports}
    other: {facts: [like-torch]}
  - verdict: open
    reason: A value of size 1 need not be broadcast into a selection with no elements.
    operations: [__setitem__, update_at_]
    aspects: [raises, error-class]
    it: {facts: [sound]}
    other: {facts: [unchanged], shows: 'mismatch, got self.batch_size=torch.Size\(\[(\d+, )*0'}
  - verdict: open
    reason: Given a missing key and a second fault, a call may complain of either.
    operations: ["select::inplace", set_, separates]
    aspects: [error-class]
    code: absent
    it: {shows: Cannot modify locked|batch dimension mismatch}
    other: {facts: [unchanged], shows: ^KeyError}
  - verdict: open
    reason: torch overlooks a position out of range if nothing is read. Per-row objects may refuse it.
    operations: [__getitem__]
    aspects: [raises]
    given: [objects]
    it: {facts: [like-torch, size-0]}
    other: {facts: [unchanged], shows: '^IndexError: list index out of range'}
  - verdict: open
    reason: The class of the error for a value that does not fit, or for two faults in one call, is not documented.
    operations: [__setitem__, update_at_, update, update_, copy_, where]
    aspects: [error-class]
    it: {shows: 'indexed destination|(shape|batch dimension) mismatch|which is incompatible|zip\(\) argument|different shapes|Cannot update a NonTensorStack with'}
    other: {facts: [unchanged], shows: '^IndexError: .*out of bounds|^RuntimeError: .*(batch|shape)'}
  - verdict: open
    reason: Given an unknown field and a second fault, a tensorclass may complain of either.
    operations: [setdefault, set, set_, replace]
    aspects: [error-class]
    given: [tensorclass]
    it: {shows: Cannot modify locked|batch dimension mismatch}
    other: {shows: has no field}
  - verdict: open
    reason: The class of the error for a start_dim out of range is not documented, and depends on the leaves.
    operations: [flatten]
    aspects: [error-class]
    it: {shows: start_dim cannot come after}
    other: {shows: '^IndexError: Dimension .* is out of range'}
  - verdict: open
    reason: The class of the error for too many names is not documented, and depends on the present names.
    operations: [refine_names]
    aspects: [error-class]
    it: {shows: 'list index out of range|cannot coerce'}
    other: {shows: need as many names}
  - verdict: bug
    reason: A lazy stack overlooks a missing key if the index selects none of its members.
    operations: [set_at_]
    aspects: [raises]
    code: absent
    given: [lazy]
    it: {facts: [returns, unchanged]}
    other: {facts: [unchanged], shows: ^KeyError}
  - verdict: open
    reason: Given a dict and a wrong index, a tensorclass may complain of either.
    operations: ["__setitem__::dict"]
    aspects: [error-class]
    given: [tensorclass]
    it: {shows: __setitem__ only supports}
    other: {facts: [unchanged], shows: ^IndexError}
  - verdict: hardened
    reason: An index that does not fit the batch size is accepted if there is no tensor to refuse it.
    operations: ["__setitem__::number"]
    aspects: [raises]
    given: [no-tensors]
    it: {facts: [returns, unchanged]}
    other: {facts: [unchanged], shows: ^IndexError}
  - verdict: bug
    reason: A tensorclass within a lazy stack takes a key that is none of its fields.
    operations: ["update::new-keys", rename_key_]
    aspects: [raises]
    it: {facts: [returns]}
    other: {facts: [unchanged], shows: has no field}
  - verdict: bug
    reason: A nested key that passes through non-tensor data is accepted, and leaves an entry that cannot be read.
    operations: ["set::new"]
    aspects: [raises]
    given: [objects]
    it: {facts: [returns, unsound]}
    other: {facts: [unchanged], shows: '^KeyError.*is a leaf'}
  - verdict: open
    reason: The class of the error for a nested key that passes through a leaf is not documented for set_non_tensor.
    operations: [set_non_tensor]
    aspects: [error-class]
    it: {facts: [unchanged], shows: "_set_non_tensor|must correspond to the class attributes|Cannot modify locked"}
    other: {facts: [unchanged], shows: '^KeyError.*is a leaf'}
  - verdict: open
    reason: A key that is listed twice may count as missing once it has been removed.
    operations: [separates, stack_tensors, cat_tensors]
    aspects: [raises]
    code: \(('\w+'), \1[,)]
    it: {shows: ^KeyError}
    other: {facts: [returns, sound]}
  - verdict: open
    reason: The class of the error of rot90 for a dimension out of range is not documented.
    operations: [rot90]
    aspects: [error-class]
    it: {shows: expected rotation dims to be different}
    other: {facts: [unchanged, like-torch], shows: '^IndexError: Dimension .* is out of range'}
  - verdict: open
    reason: If keys_to_update is empty, a source that does not fit need not be refused.
    operations: ["update::no-keys"]
    aspects: [raises]
    it: {facts: [returns, unchanged]}
    other: {facts: [unchanged], shows: of the source does not fit}
  - verdict: open
    reason: A locked lazy stack with no members need not refuse a cast in place, which replaces nothing.
    operations: ["to::inplace"]
    aspects: [raises]
    given: [lazy, locked, no-tensors]
    it: {facts: [returns, unchanged]}
    other: {facts: [unchanged], shows: Cannot modify locked}
