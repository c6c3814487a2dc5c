# Wrong results and needless errors. Plain torch vouches for the other backend wherever it can.
format: 2
explanations:
  - verdict: bug
    reason: Non-tensor data with no elements gets a wrong batch size or class, or makes the call raise.
    aspects: &results [raises, readable, keys, shape, values, kind]
    given: [objects, size-0]
    it: &wrong {facts: [unlike-torch]}
    other: &right {facts: [like-torch, sound]}
  - verdict: bug
    reason: An empty piece of per-row objects becomes a plain lazy stack, or loses batch dimensions.
    operations: [split, chunk, tensor_split, narrow, repeat_interleave]
    aspects: [keys, shape]
    given: [in-objects]
    it: {facts: [size-0, unlike-torch]}
    other: *right
  - verdict: bug
    reason: Non-tensor data with no elements has become a plain lazy stack, or lost batch dimensions, in an earlier step.
    operations: [to_dict, get, items, pop, __iter__, split_keys, "batch_size::shorten", auto_batch_size_]
    aspects: [keys, raises]
    given: [objects, size-0]
    it: {shows: '^\[|^None$|in a lazy TD'}
    other: {facts: [returns, sound]}
  - verdict: bug
    reason: A stack of non-tensor data with no elements cannot be copied or unbound.
    aspects: [raises]
    given: [objects, size-0]
    it: {shows: 'All tensordicts must be non-tensors|Failed to reconstruct the lazy stack|cannot be empty|zip\(\) argument 2 is shorter'}
    other: {facts: [returns, sound]}
  - verdict: bug
    reason: An empty piece of a lazy stack loses its keys, and so does a stack that is repeated no times.
    operations: [split, chunk, tensor_split, repeat, repeat_interleave]
    aspects: [keys]
    given: [lazy]
    it: {facts: [size-0], shows: '^\[\]$'}
    other: *right
  - verdict: bug
    reason: squeeze() raises if it leaves a tensor with no dimensions.
    operations: [squeeze]
    aspects: [raises]
    it: {shows: 'view\(\) received an invalid combination'}
    other: *right
  - verdict: bug
    reason: squeeze() leaves dimensions of size 1 in per-row objects.
    operations: [squeeze]
    aspects: [shape]
    given: [in-objects]
    it: *wrong
    other: *right
  - verdict: bug
    reason: repeat raises on a lazy stack with one batch dimension.
    operations: [repeat]
    aspects: [raises]
    given: [lazy]
    it: {shows: missing 1 required}
    other: *right
  - verdict: bug
    reason: gather refuses an empty index, which torch takes.
    operations: [gather]
    aspects: [raises]
    it: {shows: with an empty index}
    other: *right
  - verdict: bug
    reason: cat refuses lazy stacks, and per-row objects, that are stacked along different dimensions.
    operations: [cat]
    aspects: [raises]
    it: {shows: must have same stack dim}
    other: *right
  - verdict: bug
    reason: Lazy stacks along different dimensions are paired member by member, which transposes one of them.
    operations: ["__*__::other", "__*__::number", "__i*__::other", "*::other", "*::number", "*_::other", "__??__", stack, where]
    aspects: *results
    given: [lazy, lazy-operand]
    it: *wrong
    other: *right
  - verdict: bug
    reason: where does not broadcast the batch size, although it broadcasts the leaves.
    operations: [where]
    aspects: [shape, raises, readable]
    it: {facts: [unlike-torch], shows: '^\[|zip\(\) argument'}
    other: *right
  - verdict: bug
    reason: Members or per-row objects that share a name for a dimension come to disagree on it, and the call or a later read raises.
    aspects: [raises, readable]
    it: {shows: 'Not all dim names match|cannot coerce TensorDict names'}
    other: {facts: [returns, sound]}
    given: [stacks]
  - verdict: bug
    reason: The rows that a repetition makes are one object, so a write to one reaches the others.
    after: [repeat, repeat_interleave, tile, expand, gather, __getitem__]
    aspects: [values]
    given: [stacks]
    it: *wrong
    other: *right
  - verdict: bug
    reason: The rows that a repetition of a lazy stack makes are one object, so an entry written to them holds the last row's values.
    operations: [set, set_, setdefault, set_at_, update, replace, masked_fill_]
    after: [repeat, repeat_interleave]
    aspects: [values]
    given: [lazy]
    it: {facts: [returns]}
    other: {facts: [returns, sound]}
  - verdict: bug
    reason: A write in place to non-tensor data is dropped, reaches other rows, or is refused where the rows would come to differ.
    operations: [update, update_, copy_, update_at_, __setitem__]
    aspects: [values]
    given: [in-objects]
    it: *wrong
    other: *right
  - verdict: bug
    reason: A single non-tensor value does not become a stack when a write gives its rows different values.
    operations: [update, update_, copy_, update_at_, __setitem__]
    aspects: [raises]
    given: [objects]
    it: {shows: "Failed to update '(label|note)'|Cannot update a NonTensorDataBase|holds one value for all|Cannot modify locked"}
    other: *right
  - verdict: bug
    reason: to_tensordict is documented to copy, and shares non-tensor data with its source.
    made_by: [to_tensordict]
    aspects: [source]
    given: [in-objects]
    it: {facts: [changed]}
    other: {facts: [keeps]}
  - verdict: bug
    reason: update_at_ on a tensorclass replaces entries, or writes the rows in another order, and a lock refuses it.
    operations: [update_at_]
    aspects: *results
    given: [tensorclass]
    it: *wrong
    other: *right
  - verdict: bug
    reason: update_at_ on a tensorclass replaces entries, so the source of a view misses the write.
    operations: [update_at_]
    aspects: [source]
    given: [tensorclass]
    it: {facts: [keeps]}
    other: *right
  - verdict: bug
    reason: A tensorclass ignores inplace=True for a nested key, and replaces the tensor.
    operations: ["set::inplace"]
    aspects: [source, dtype, values, raises]
    code: "^td.set\\(\\('"
    given: [tensorclass]
    it: {facts: [sound]}
    other: {facts: [returns, sound]}
  - verdict: bug
    reason: A tensorclass refuses the empty tuple, which indexes any tensor.
    aspects: [raises, error-class]
    given: [tensorclass]
    it: {shows: 'Invalid indexing arguments: \(\)'}
    other: *right
  - verdict: bug
    reason: A nested dict in an indexed write is expanded wrongly if its target has further batch dimensions.
    operations: ["__setitem__::dict"]
    aspects: [raises, values]
    given: [longer-nested]
    it: *wrong
    other: *right
  - verdict: bug
    reason: Arithmetic with an operand drops nested tensordicts that have no leaf, which other pointwise methods keep.
    operations: ["__*__::other", "__*__::number", "*::other", "*::number", "*::tensor"]
    aspects: [keys]
    given: [empty-node]
    it: {facts: [returns, same-leaves]}
    other: {facts: [keeps]}
  - verdict: bug
    reason: amax, amin, max, min, cummax and cummin drop the further batch dimensions and the names of a nested tensordict, which sum keeps.
    operations: [sum, mean, nansum, nanmean, prod, std, var, amax, amin, max, min, cummax, cummin, logsumexp, quantile]
    code: \.(a|cum)?m(ax|in)\(
    aspects: [shape, names]
    given: [in-nested]
    it: {facts: [same-leaves]}
    other: {facts: [returns, sound]}
  - verdict: bug
    reason: load_state_dict takes a dot in a key for nesting, and refuses a state dict with the same keys.
    operations: [load_state_dict]
    after: ["flatten_keys::dots"]
    aspects: [raises]
    it: {shows: "key sets don't match"}
    other: *right
  - verdict: bug
    reason: A write in place cannot give different values to the rows that a repetition has made one object.
    operations: [update, update_, copy_, update_at_, __setitem__]
    after: [repeat, repeat_interleave]
    aspects: [raises]
    given: [lazy, objects]
    it: {shows: "Cannot update a NonTensorDataBase|Failed to update '(label|note)'"}
    other: {facts: [returns, sound]}
  - verdict: bug
    reason: The rows that a repetition makes are one object, so a write to a view of one reaches the others.
    after: [repeat, repeat_interleave, tile, expand, gather, __getitem__]
    aspects: [source]
    given: [in-objects]
    it: {facts: [changed]}
    other: *right
  - verdict: bug
    reason: A shape operation or to_tensordict shares non-tensor data with its locked source, so the result cannot be unlocked.
    operations: [unlock_, lock_]
    aspects: [raises]
    after: [lock_]
    given: [objects]
    it: {shows: part of a locked graph}
    other: {facts: [returns, sound, same-leaves]}
  - verdict: bug
    reason: new_zeros of a tensordict with no batch dimensions can give fewer names than dimensions.
    operations: [new_zeros]
    aspects: [names]
    it: {facts: [unsound]}
    other: {facts: [sound]}
  - verdict: bug
    reason: is_empty() of a lazy stack overlooks non-tensor data, which a TensorDict counts.
    operations: [dim, numel, is_empty]
    aspects: [values]
    given: [lazy, objects, no-tensors]
    it: {shows: '^\[True\]$'}
    other: {shows: '^\[False\]$'}
  - verdict: bug
    reason: A longer batch size for one row of per-row objects turns that row of the source into a list.
    operations: ["batch_size::shorten", auto_batch_size_]
    aspects: [source]
    given: [in-objects]
    it: {facts: [changed]}
    other: {facts: [keeps, sound]}
  - verdict: bug
    reason: to_tensordict shares non-tensor data with its source, whose entry then takes the copy's new batch size.
    operations: ["batch_size::shorten", auto_batch_size_]
    made_by: [to_tensordict]
    aspects: [source]
    given: [in-objects]
    it: {facts: [changed]}
    other: {facts: [returns, sound]}
  - verdict: bug
    reason: where raises on a lazy stack with no elements.
    operations: [where]
    aspects: [raises]
    given: [lazy, size-0]
    it: {shows: Tensor with no values is ambiguous}
    other: *right
  - verdict: bug
    reason: update_at_ on a tensorclass has replaced entries, so the source of a view misses a later write.
    after: [update_at_]
    aspects: [source]
    given: [tensorclass]
    it: {facts: [keeps]}
    other: {facts: [returns, changed, sound]}
  - verdict: bug
    reason: load_state_dict with assign=True, or from a nested state dict, keeps the old non-tensor data, or raises on per-row objects.
    operations: ["load_state_dict::assign", "load_state_dict::nested"]
    aspects: [values, raises]
    given: [objects]
    it: *wrong
    other: *right
  - verdict: bug
    reason: collate raises on rows of a tensorclass.
    operations: [collate]
    aspects: [raises]
    given: [tensorclass]
    it: {shows: "no attribute 'batch_size'"}
    other: {facts: [returns, sound]}
  - verdict: bug
    reason: Stacking raises if one input has a tensorclass where another has a TensorDict.
    operations: [collate, stack, maybe_dense_stack]
    aspects: [raises]
    it: {shows: "'dict' object has no attribute 'batch_size'"}
    other: {facts: [returns, sound]}
  - verdict: bug
    reason: cat raises if one input has a tensorclass where another has a TensorDict.
    operations: [cat]
    aspects: [raises]
    given: [tensorclass]
    it: {shows: Expected a TensorDictBase instance}
    other: *right
  - verdict: bug
    reason: A write in place raises for nested non-tensor data that holds one object for several rows.
    operations: ["update::inplace", __setitem__, "cat::out*"]
    aspects: [raises]
    given: [objects]
    it: {shows: "^ValueError: Failed to update '[^']+' in tensordict"}
    other: *right
  - verdict: bug
    reason: A cast of a lazy stack with no elements leaves non-tensor data that cannot be read.
    aspects: [readable]
    given: [lazy, objects, size-0]
    it: {facts: [returns], shows: Stack dim \d+ is too big}
    other: {facts: [returns, sound, size-0]}
  - verdict: bug
    reason: merge_tensordicts raises on a lazy stack, since it takes a member's leaf for the whole.
    operations: [merge_tensordicts]
    aspects: [raises]
    given: [lazy]
    it: {shows: batch dimension mismatch}
    other: {facts: [returns, sound, unchanged]}
  - verdict: bug
    reason: The constructor raises for a tensordict with per-row objects and a batch size.
    operations: ["TensorDict::from-container"]
    aspects: [raises]
    given: [objects]
    it: {shows: "'list' object has no attribute 'shape'"}
    other: {facts: [returns, sound, same-leaves]}
  - verdict: bug
    reason: An elementwise method in place is applied twice to a tensor that two keys hold.
    operations: ["*_::plain", "lerp_::other"]
    after: ["update::new-keys", "__enter__::transposed"]
    aspects: [values]
    it: {facts: [returns, unlike-torch]}
    other: *right
  - verdict: bug
    reason: copy_ leaves a None as it is, although the source has an object there.
    operations: [copy_, update_]
    aspects: [values]
    given: [in-objects]
    it: {facts: [keeps], shows: '^\[None(, None)*\]$'}
    other: *right
  - verdict: bug
    reason: update_ on a tensorclass ignores keys_to_update, and overwrites every field.
    operations: ["update_::no-keys"]
    aspects: [values]
    given: [tensorclass]
    it: {facts: [changed]}
    other: {facts: [returns, unchanged]}
  - verdict: bug
    reason: A position that an index takes twice from a lazy stack is one object, so a write to one row reaches the other.
    operations: ["set_at_::node"]
    after: [__getitem__]
    aspects: [values]
    given: [tensorclass]
    it: {facts: [returns, changed]}
    other: {facts: [returns, changed, sound]}
  - verdict: bug
    reason: pad in place on a lazy stack leaves its nested tensordicts at their old size.
    operations: ["pad::inplace*"]
    aspects: [shape]
    given: [lazy, in-nested]
    it: {facts: [keeps, unsound]}
    other: {facts: [returns, sound]}
  - verdict: hardened
    reason: A shallow copy shares its tensors with the source, and not its non-tensor rows.
    made_by: ["clone::shallow"]
    aspects: [source]
    given: [in-objects]
    it: {facts: [keeps]}
    other: *right
  - verdict: open
    reason: A lazy stack with no members need not be made from an empty dimension.
    operations: [to_lazystack]
    aspects: [raises]
    given: [size-0]
    it: {shows: items cannot be empty}
    other: {facts: [returns, sound, size-0]}
  - verdict: bug
    reason: get_non_tensor with a default, and unsqueeze, raise on a lazy stack with no members.
    operations: ["get_non_tensor::default", unsqueeze]
    aspects: [raises]
    given: [lazy, size-0]
    it: {shows: items cannot be empty}
    other: {facts: [returns, sound]}
  - verdict: bug
    reason: update_at_ with keys_to_update refuses a row that fits a tensorclass around a lazy stack.
    operations: ["update_at_::some-keys"]
    aspects: [raises]
    given: [tensorclass]
    it: {shows: cannot update stacked tensordicts with different shapes}
    other: {facts: [returns, changed, sound]}
  - verdict: bug
    reason: One object for the whole batch refuses per-row objects from cat(out=), set_, or update_ with keys_to_update.
    operations: ["cat::out*", "set_::node", "update_::node-key"]
    aspects: [raises]
    given: [objects]
    it: {shows: "Cannot update a NonTensorDataBase with a NonTensorStack|^ValueError: Failed to update 'agent'"}
    other: {facts: [returns, changed, sound]}
  - verdict: bug
    reason: A cast in place raises if it is given no device and a nested tensordict has one.
    operations: ["to::inplace"]
    aspects: [raises]
    it: {shows: 'device\(\) received an invalid combination'}
    other: {facts: [returns, sound]}
  - verdict: bug
    reason: expand_as drops per-row objects, and the nested tensordicts that hold nothing else.
    operations: ["expand_as::other"]
    aspects: [keys]
    given: [objects]
    it: *wrong
    other: *right
  - verdict: bug
    reason: Non-tensor data with no elements loses batch dimensions in a cast or in the constructor.
    aspects: [shape, raises]
    given: [objects, size-0]
    it: {shows: '^\[0\]$|value.shape=torch.Size\(\[0\]\)'}
    other: {facts: [returns, sound, size-0]}
  - verdict: open
    reason: unflatten in place need not take a tensordict with per-row objects.
    operations: ["unflatten::inplace"]
    aspects: [raises]
    given: [objects]
    it: {facts: [unchanged], shows: ^NotImplementedError}
    other: {facts: [returns, sound]}
  - verdict: hardened
    reason: A lazy stack whose members hold different UnbatchedTensors gives the first one's, and the others are lost.
    operations: [LazyStackedTensorDict.append]
    aspects: [readable]
    it: {facts: [returns]}
    other: {shows: The UnbatchedTensors under the key .* differ}
  - verdict: bug
    reason: gather writes nothing into an out that is a lazy stack, and gives no error.
    operations: ["gather::out"]
    aspects: [values]
    given: [lazy]
    it: {facts: [returns, unchanged]}
    other: {facts: [returns, changed, sound]}
  - verdict: bug
    reason: With an index of fewer dimensions than the batch, gather leaves non-tensor data a size that the tensors have lost.
    operations: ["gather::last"]
    aspects: [shape]
    given: [in-objects]
    it: {facts: [returns]}
    other: {facts: [returns, sound], shows: ', 1\]$'}
  - verdict: bug
    reason: swapdims raises on a stack of named tensordicts that hold MetaData.
    operations: [swapdims]
    aspects: [raises]
    given: [named, objects]
    it: {shows: '^IndexError: list index out of range'}
    other: *right
  - verdict: bug
    reason: apply drops non-tensor data with no elements.
    operations: ["apply::identity"]
    aspects: [keys]
    given: [objects, size-0]
    it: {facts: [returns, changed]}
    other: {facts: [keeps, sound]}
