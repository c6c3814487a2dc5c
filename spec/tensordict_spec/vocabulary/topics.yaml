# Each topic is a folder under api/. Pages list them in this order.
topic: mapping
title: Entries and keys
text: Build a tensordict; read, write, select and rename its entries.
---
topic: batch
title: Batch size, names and device
text: What describes a tensordict as a whole.
---
topic: locking
title: Locking
text: Freeze the set of entries.
---
topic: copying
title: Copies and state dicts
text: Clone, pickle and checkpoint a tensordict.
---
topic: apply
title: Applying functions
text: Run a function on every leaf.
---
topic: printing
title: Printing and comparing
text: Show tensordicts, compare them, and small utilities.
---
topic: indexing
title: Indexing
text: Read and write along the batch dimensions.
---
topic: lazy
title: Lazy stacks
text: Stack tensordicts without copying them.
---
topic: non_tensor
title: Non-tensor data
text: Keep strings, objects and unbatched tensors beside the batch.
---
topic: tensorclass
title: Typed containers
text: Tensorclasses and typed tensordicts.
---
topic: shape
title: Shape operations
text: Reshape, permute, split and repeat the batch dimensions.
---
topic: combining
title: Stacking and padding
text: Join tensordicts, pad them, pack them and group them.
---
topic: pointwise
title: Pointwise operations
text: Arithmetic, comparisons and functions of each element.
---
topic: reductions
title: Reductions
text: Sums, extremes and statistics.
---
topic: casts
title: Casts and devices
text: Change the dtype or the device of the leaves.
---
topic: creation
title: Creating and filling
text: Build new tensordicts of a given shape, and fill them.
---
topic: autograd
title: Autograd
text: Gradients of the leaves.
---
topic: parallel
title: Processes and shared memory
text: Share a tensordict, and map over it in a process pool.
---
topic: conversion
title: Conversion
text: To and from dicts, tuples, arrays and pytrees.
---
topic: modules
title: Modules
text: Modules that read and write tensordicts.
---
topic: params
title: Parameters and ensembles
text: A module's parameters as a tensordict, and calls with them.
---
topic: probabilistic
title: Probabilistic modules
text: Distributions, and modules that sample from them.
---
topic: transforms
title: Transforms
text: vmap, compile, export and CUDA graphs.
---
topic: storage
title: Files
text: Memory-mapped directories, archives and consolidated storage.
---
topic: stores
title: HDF5, zarr and Redis
text: Containers whose leaves live outside the process.
---
topic: tabular
title: Tables
text: pandas, Arrow, Parquet, CSV and JSON.
---
topic: distributed
title: Distributed transfer
text: Send tensordicts between processes.
---
topic: situations
title: Situations
text: What stays the same when a call meets unusual contents, layouts, histories and contexts.
---
topic: downstream
title: Private names
text: What released dependents use beyond the public API.
