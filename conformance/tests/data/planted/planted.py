"""Faults for the tests of relations. `run_with` is a watcher: it plants one for a single case."""

import gc
import os
import sys
import threading

import tensordict.nn
import torch
from tensordict import LazyStackedTensorDict, TensorDict


def flips_lazy(td, result, *_):
    return result.flip(0) if isinstance(td, LazyStackedTensorDict) else result


def loses_classes(td, result, *_):
    return result.set("agent", TensorDict(result["agent"].to_dict(), [3, 2]))


def misreads_negative(td, result, dim):
    return td.clone() if dim < 0 else result


def drops_a_key(td, result, *_):
    return result.exclude("shape")


def repeats_a_member(td, result, *_):
    if td.get_item_shape("label")[-1] == -1:
        result[1]["label"] = result[0]["label"]
    return result


def miscounts(td, result, *_):
    return 1 if -1 in td.batch_size else result


def forgets_the_batch(td, result, *_):
    return TensorDict() if td.is_empty() else result


def stale_when_consolidated(td, result, *_):
    return result.zero_() if td.is_consolidated() else result


def unpicklable(td, result, *_):
    return result.set("cache", tensordict.NonTensorData(threading.Lock(), batch_size=[3, 2]))


def leaves_text_behind(td, result, *_):
    return result.set("label", td.get("label")) if td.is_non_tensor("label") else result


def skips_beside_text(td, result, *_):
    return td * 2 if "note" in td else result


def leaks(td, result, *_):
    assert not gc.isenabled()
    cycle = [td]
    cycle.append(cycle)
    return result


def doubles_shared(td, result, *_):
    return result * 2 if td.get("reward") is td.get(("agent", "angle")) else result


def is_no_copy(td, result, *_):
    return td.copy()


def loses_negative_zero(td, result, *_):
    return result.apply(lambda leaf: leaf + 0)


def ignores_strides(td, result, *_):
    return td.apply(lambda leaf: leaf.as_strided(leaf.shape, leaf.contiguous().stride()))


def goes_through_half(td, result, *_):
    return result.apply(lambda leaf: leaf.real.bfloat16().to(leaf.dtype))


def wrong_in_inference_mode(td, result, *_):
    return result.flip(0) if torch.is_inference_mode_enabled() else result


def wrong_under_vmap(td, result, *_):
    return result * 2 if torch._C._functorch.is_batchedtensor(td.get("obs")) else result


def detaches_lazy(td, result, *_):
    return result.detach() if isinstance(td, LazyStackedTensorDict) else result


def reorders(td, result, *_, num_threads, **__):
    return result.select(*sorted(result.keys())).lock_() if num_threads else result


def orders_by_hash(td, result, *_):
    return TensorDict({key: result[key] for key in set(result.keys())}, result.batch_size)


# These run in place of the method, which they get as `method`.


def writes_then_fails(method, td, other):
    td.get("reward").zero_()
    return method(td, other)


def breaks_the_lock(method, td, *arguments):
    return method(td.unlock_(), *arguments)


def keeps_the_first_save(method, td, path, **options):
    return tensordict.load_memmap(path) if os.path.exists(path) else method(td, path, **options)


def refuses(method, td, **_):
    raise NotImplementedError


def swallows(method, td, *error):
    method(td, *error)
    return True


def forgets_the_block(method, td, *error):
    caller = sys._getframe(2).f_code.co_filename
    return False if caller.endswith("contextlib.py") else method(td, *error)


def copies_badly(method, td, memo):
    return method(td, memo).zero_()


def is_no_reset(method, module):
    return module


def takes_default_dtype(td, result, *_):
    return result.to(torch.get_default_dtype())


def run_with(run, planting):
    name, fault = planting[0], globals()[planting[1]]
    replaces = fault.__code__.co_varnames[0] == "method"
    classes = [TensorDict, LazyStackedTensorDict, tensordict.TensorDictParams]
    if not hasattr(TensorDict, name):
        classes = [tensordict.nn.TensorDictSequential]
    own = {cls: vars(cls).get(name) for cls in classes}
    inside = []

    def wrap(method):
        def faulty(td, *arguments, **options):
            if inside:
                return method(td, *arguments, **options)
            inside.append(td)
            try:
                if replaces:
                    return fault(method, td, *arguments, **options)
                return fault(td, method(td, *arguments, **options), *arguments, **options)
            finally:
                inside.clear()

        return faulty

    for cls, method in [(cls, getattr(cls, name)) for cls in classes]:
        setattr(cls, name, wrap(method))
    try:
        return run()
    finally:
        for cls, method in own.items():
            setattr(cls, name, method) if method else delattr(cls, name)
