# The leaves agree, and the names, the lock, the batch size or the class of a container do not.
format: 2
explanations:
  - verdict: bug
    reason: A lazy stack loses names that a TensorDict keeps in the same call.
    operations: [cat, contiguous, to_tensordict, flip, roll, gather, collate, narrow, split, chunk, tensor_split, unbind, __iter__, pad, new_zeros, view, "apply::out", sum, mean, nansum, nanmean, prod, std, var, amax, amin, max, min, cummax, cummin, logsumexp, quantile, "*::features", update, where, stack, any, all]
    aspects: [names]
    given: [lazy]
    it: {facts: [fewer-names]}
    other: &sound {facts: [returns, sound]}
  - verdict: hardened
    reason: A nested tensordict loses names that its parent keeps, or those of its further dimensions.
    operations: [squeeze, reshape, tile, "__??__", "batch_size::shorten", auto_batch_size_]
    aspects: [names]
    given: [in-nested]
    it: {facts: [fewer-names]}
    other: *sound
  - verdict: bug
    reason: A lazy stack keeps names that a TensorDict drops in the same call, or puts them elsewhere.
    operations: [flatten, unflatten, reshape, tile]
    aspects: [names]
    given: [lazy]
    it: &right {facts: [like-torch]}
    other: *right
  - verdict: bug
    reason: The result of masked_select keeps names, though the docs say that it has none.
    operations: [masked_select]
    aspects: [names]
    it: *right
    other: {shows: '^\[None(, None)*\]$'}
  - verdict: bug
    reason: Arithmetic is documented to keep the lock, and drops it when the operand is a tensor with dimensions.
    operations: ["*::tensor"]
    aspects: [lock]
    it: {shows: "False"}
    other: {facts: [keeps]}
  - verdict: open
    reason: The spec does not say whether a shape operation passes on the lock of a nested tensordict whose parent has none.
    operations: [reshape, flatten, unflatten, squeeze, unsqueeze, permute, transpose, movedim, expand, narrow, split, chunk, tensor_split, flip, roll, repeat, tile, repeat_interleave, masked_select, pad]
    aspects: [lock]
    given: [in-nested, unlocked-root]
    it: {facts: [keeps]}
    other: {shows: "False"}
  - verdict: bug
    reason: empty(recurse=True) gives an unlocked tensordict, in which those that had no entries stay locked.
    operations: [empty]
    aspects: [lock]
    given: [in-nested, empty-node]
    it: {facts: [keeps]}
    other: {shows: "False"}
  - verdict: open
    reason: A selection from a locked lazy stack is locked if it happens to consist of whole members.
    operations: [__getitem__, masked_select, unbind, __iter__]
    aspects: [lock]
    given: [lazy, locked]
    it: {facts: [returns]}
    other: *sound
  - verdict: open
    reason: Lazy stacks joined with dense tensordicts, or along different dimensions, may give a lazy stack or a dense one.
    operations: [cat, stack]
    aspects: [kind]
    it: {facts: [like-torch], shows: lazy|dense}
    other: {facts: [like-torch], shows: lazy|dense}
  - verdict: open
    reason: The spec does not say whether these results of a lazy stack are lazy.
    operations: [narrow, reshape, masked_select, __getitem__, roll, flip, flipud, fliplr, repeat_interleave]
    aspects: [kind]
    given: [lazy]
    it: &either {facts: [like-torch], shows: lazy|dense}
    other: *either
  - verdict: open
    reason: The pieces of a stack of stacks are lazy or not, depending on the order in which it was stacked.
    operations: [__iter__, unbind]
    aspects: [kind]
    given: [lazy]
    it: &same {facts: [same-leaves], shows: lazy|dense}
    other: *same
  - verdict: bug
    reason: flatten and unflatten give a TensorDict for some lazy stacks, and a lazy stack for the others.
    operations: [flatten, unflatten]
    aspects: [kind]
    it: {facts: [like-torch], shows: dense}
    other: {facts: [like-torch, keeps]}
  - verdict: open
    reason: split_keys need not keep the further batch dimensions of a nested tensordict that it takes apart.
    operations: [split_keys]
    aspects: [shape]
    given: [in-nested]
    it: {facts: [sound, same-leaves]}
    other: *sound
  - verdict: open
    reason: Only a slice is promised to share its non-tensor rows with the source.
    made_by: [unflatten, squeeze, unsqueeze, permute, transpose, movedim, copy]
    aspects: [source]
    given: [in-objects]
    it: {facts: [returns]}
    other: *right
  - verdict: open
    reason: One object that stands for several rows, or has batch dimensions of size 1, need not be shared with a view.
    made_by: [__getitem__, unbind, split, chunk, tensor_split, narrow]
    after: [set_non_tensor, unsqueeze, unflatten, reshape, expand, tile, repeat, repeat_interleave, gather, masked_select]
    aspects: [source]
    given: [in-objects]
    it: {facts: [returns]}
    other: {facts: [keeps, like-torch]}
  - verdict: open
    reason: A result of a lazy stack with no elements may be dense.
    aspects: [kind]
    given: [lazy]
    it: {facts: [size-0, like-torch], shows: lazy}
    other: {facts: [size-0, like-torch], shows: dense}
  - verdict: open
    reason: After its batch size has shrunk and grown, a parent may lack a name that a nested tensordict has. A result may follow either.
    after: ["batch_size::shorten", auto_batch_size_]
    aspects: [names]
    given: [in-nested, named, unnamed-root]
    it: {facts: [keeps]}
    other: {facts: [fewer-names, sound]}
  - verdict: bug
    reason: In auto_batch_size_, a nested tensordict with no leaves counts only if its key comes first.
    operations: [auto_batch_size_]
    aspects: [shape]
    given: [empty-node]
    it: {facts: [returns, same-leaves]}
    other: *sound
  - verdict: open
    reason: Rows that hold one object may be a single value, which auto_batch_size_ shortens, or a stack, which it does not.
    operations: [auto_batch_size_]
    aspects: [shape]
    given: [in-objects]
    it: {facts: [keeps]}
    other: *sound
  - verdict: bug
    reason: to_lazystack drops the name of the dimension that it stacks along.
    operations: [to_lazystack]
    aspects: [names]
    it: {facts: [fewer-names]}
    other: {facts: [keeps, sound]}
  - verdict: open
    reason: A result of a LazyStackedTensorDict of tensorclasses may be the stack, or a tensorclass around it.
    aspects: [kind]
    given: [lazy]
    it: {facts: [same-leaves, keeps], shows: lazy}
    other: {facts: [sound], shows: tensorclass}
  - verdict: open
    reason: The spec does not say whether a lazy stack stays lazy when it is stacked densely or compared with a dense operand.
    operations: [dense_stack_tds, collate, "__??__::other"]
    aspects: [kind]
    given: [lazy]
    it: {facts: [same-leaves], shows: dense}
    other: {facts: [keeps, sound]}
  - verdict: open
    reason: A comparison of a LazyStackedTensorDict of tensorclasses may be the stack, or a tensorclass around it.
    operations: ["__??__"]
    aspects: [kind]
    given: [lazy]
    it: {facts: [like-torch], shows: tensorclass}
    other: {facts: [like-torch, keeps], shows: lazy}
  - verdict: open
    reason: A result of a lazy stack whose members are tensorclasses, or only some of them, need not be a tensorclass.
    operations: [roll, flip]
    aspects: [kind]
    given: [lazy]
    it: {facts: [like-torch], shows: dense}
    other: {facts: [like-torch], shows: tensorclass}
  - verdict: bug
    reason: A reduction turns a nested tensorclass into a TensorDict.
    operations: [sum, mean, amax, amin, max, min]
    aspects: [kind]
    given: [in-nested, tensorclass]
    it: {facts: [same-leaves], shows: dense}
    other: {facts: [sound], shows: tensorclass}
  - verdict: bug
    reason: exclude() with no keys copies the nested tensordicts, which it shares in any other call, and so drops their lock.
    operations: ["exclude::none"]
    aspects: [lock]
    given: [in-nested]
    it: {shows: "False"}
    other: {facts: [keeps, same-leaves]}
  - verdict: open
    reason: The spec does not say whether norm passes on the lock, which the other reductions drop.
    operations: [norm]
    aspects: [lock]
    it: {facts: [keeps]}
    other: {facts: [like-torch], shows: "False"}
  - verdict: open
    reason: type drops the lock that the other casts keep. Keeping it is announced for 0.17.
    operations: [type]
    aspects: [lock]
    it: {shows: "False"}
    other: {facts: [keeps, like-torch]}
  - verdict: hardened
    reason: A cast with batch_size drops the names, and the further batch dimensions of a nested tensordict.
    operations: ["to::batch-size"]
    aspects: [names, shape]
    it: {facts: [changed, same-leaves, sound]}
    other: {facts: [keeps, sound]}
  - verdict: open
    reason: The spec does not say whether these keep the names of their inputs.
    operations: [pad_sequence, "gather::last"]
    aspects: [names]
    it: {facts: [fewer-names, same-leaves]}
    other: *sound
  - verdict: open
    reason: A new tensordict need not take its names from the non-tensor data that it is given.
    operations: [make_tensordict, "TensorDict::from-container"]
    aspects: [names]
    given: [objects]
    it: {facts: [fewer-names]}
    other: {facts: [keeps, sound]}
  - verdict: open
    reason: new_tensor, and expand_as with a tensordict, drop the names of a TensorDict. Those of a lazy stack may stay.
    operations: [new_tensor, "expand_as::other"]
    aspects: [names]
    given: [lazy]
    it: {facts: [same-leaves]}
    other: {facts: [fewer-names, sound]}
  - verdict: open
    reason: If two keys hold one tensor, the spec does not say what two different writes leave in it.
    operations: [copy_, "apply_::two"]
    after: ["__enter__::transposed"]
    aspects: [values]
    it: &overwritten {facts: [returns, changed, sound]}
    other: *overwritten
  - verdict: bug
    reason: stack loses the name of the dimension along which a nested tensorclass is stacked lazily.
    operations: [stack]
    aspects: [names]
    given: [in-nested, tensorclass]
    it: {facts: [fewer-names, like-torch]}
    other: *right
  - verdict: open
    reason: These results of a locked TensorDict have no lock. Those of a locked lazy stack may have one.
    operations: ["atleast_2d::of-row", utils.remove_duplicates, "clamp::other", unpad_sequence]
    aspects: [lock]
    given: [locked]
    it: {facts: [same-leaves], shows: "True"}
    other: {facts: [returns, sound], shows: "False"}
  - verdict: open
    reason: The spec does not say whether the sequences that unpad_sequence cuts from a lazy stack are lazy.
    operations: [unpad_sequence]
    aspects: [kind]
    given: [lazy]
    it: *same
    other: *same
  - verdict: bug
    reason: An indexed write from a lazy stack along another dimension replaces a nested tensorclass.
    operations: [__setitem__]
    aspects: [kind]
    given: [in-nested, lazy-operand, tensorclass]
    it: {facts: [like-torch], shows: lazy}
    other: {facts: [like-torch, keeps], shows: tensorclass}
