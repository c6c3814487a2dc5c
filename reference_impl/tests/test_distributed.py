"""Transfers between the reference and upstream, and between processes that fail."""

import asyncio
import itertools
import json
import os
import subprocess
import sys
import time
import traceback
from datetime import timedelta
from pathlib import Path

import pytest
import torch
import torch.distributed as dist

import tensordict_ref as ref
from tensordict_conformance.backends import pypi
from tensordict_ref._ops.distributed import background, handshake
from tensordict_ref._ucxx import TensorDictPipe, TensorDictServer

UPSTREAM = "tensordict==0.15.7"


def tdspec(folder, *arguments):
    """The result of each case."""
    command = [sys.executable, "-m", "tensordict_conformance", "run", "--json", "out.json"]
    done = subprocess.run([*command, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return {case["id"]: case for case in json.loads((folder / "out.json").read_text())["cases"]}


@pytest.mark.parametrize("order", [1, -1], ids=["reference sends", "upstream sends"])
@pytest.mark.upstream
def test_the_reference_and_upstream_understand_each_other(tmp_path, order):
    first, second = ["reference", f"pypi:{UPSTREAM}"][::order]
    options = ["--profile", "standard", "--select", "topic:distributed"]
    cases = tdspec(tmp_path, "--backend", first, "--peer", second, *options)
    for method in ("send", "isend"):
        assert cases[f"TensorDictBase.{method}::from-any-kind[dense]"]["status"] == "pass"
    for method in ("recv", "irecv"):
        assert cases[f"TensorDictBase.{method}::consolidated-any-kind[dense]"]["status"] == "pass"


def on_two_ranks(folder, first, second):
    """The exit codes of two forks, which call these functions in one gloo group."""
    children = []
    for rank, function in enumerate([first, second]):
        if not (child := os.fork()):
            try:
                torch.set_num_threads(1)  # A fork would wait for OpenMP threads that it lacks.
                os.environ["GLOO_SOCKET_IFNAME"] = "lo0" if sys.platform == "darwin" else "lo"
                store, limit = dist.FileStore(str(folder / "store"), 2), timedelta(seconds=60)
                dist.init_process_group("gloo", None, limit, 2, rank, store)
                dist.barrier()
                function()
                os._exit(0)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        children.append(child)
    return [os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) for child in children]


@pytest.mark.parametrize("checked", ["0", "1"])
@pytest.mark.parametrize(
    "call",
    [
        "send(1)",
        "recv(1)",
        "irecv(1, return_premature=True)[-1].wait()",
        "all_reduce(async_op=True, bucket_bytes=64)[0].wait()",
        "broadcast(1)",
    ],
)
def test_a_peer_that_exits_gives_an_error_and_not_a_time_out(tmp_path, monkeypatch, call, checked):
    monkeypatch.setenv("TENSORDICT_CHECK_TRANSFERS", checked)
    td = ref.TensorDict(a=torch.ones(2), b=torch.ones(2))

    def survive():
        with pytest.raises(RuntimeError, match=r"(?i)closed|reset|broken pipe"):
            eval(f"td.{call}", {"td": td})

    assert on_two_ranks(tmp_path, survive, lambda: os._exit(3)) == [0, 3]


@pytest.mark.parametrize("late", [0, 1])
def test_a_rank_that_is_late_is_not_taken_for_one_that_does_not_check(tmp_path, monkeypatch, late):
    monkeypatch.setattr(handshake, "GRACE", timedelta(seconds=1))

    def run():
        rank = dist.get_rank()
        td = ref.TensorDict(a=torch.full([2], 1 - rank))
        time.sleep(1.5 * (rank == late))
        td.recv(0) if rank else td.send(1)
        assert td["a"].tolist() == [1, 1]

    assert on_two_ranks(tmp_path, run, run) == [0, 0]


def exchange(td, **options):
    return td.recv(0, **options) if dist.get_rank() else td.send(1, **options)


def mixed(seed):
    """Tensors that the first message holds, tensors that it overflows with, and larger ones."""
    generator = torch.Generator().manual_seed(seed)
    sizes = [0, 1, 3, 9000, *[4001] * 20, 40000, 5]
    dtypes = itertools.cycle([torch.float64, torch.uint8, torch.bfloat16, torch.complex64])
    td = ref.TensorDict(scalar=torch.tensor(seed), flags=torch.arange(3) == seed)
    for number, (size, dtype) in enumerate(zip(sizes, dtypes)):
        td[f"leaf{number}"] = (torch.rand(size, generator=generator) * 99).to(dtype)
    td["strided"] = torch.rand(3, 4, generator=generator)[:, ::2]
    td["column"] = torch.rand(1, 4, generator=generator)[:, 1]
    return td


@pytest.mark.parametrize("gloo", [True, False], ids=["gloo", "messages of exact sizes"])
def test_small_and_large_tensors_arrive_together_or_not_at_all(tmp_path, monkeypatch, gloo):
    if not gloo:
        monkeypatch.setattr(handshake, "time_limit", lambda group: None)

    def run():
        rank = dist.get_rank()
        for tag in (0, 0, 5000, 5000):
            td = mixed(rank)
            with pytest.raises(RuntimeError, match="extra"):
                exchange(td.copy().set("extra", torch.ones(rank)), init_tag=tag)
            assert (td == mixed(rank)).all()
            exchange(td, init_tag=tag)
            assert (td == mixed(0)).all()

    assert on_two_ranks(tmp_path, run, run) == [0, 0]


def test_a_small_tensor_is_written_as_a_message_would_write_it(tmp_path):
    def run():
        value = 1.0 - dist.get_rank()
        with torch.inference_mode():
            td = ref.TensorDict(inferred=torch.full([2], value))
        td["weight"], td["plain"] = torch.nn.Parameter(torch.full([2], value)), torch.tensor(value)
        loss = td["weight"].square().sum()
        exchange(td)
        assert (td == 1).all()
        loss.backward()
        td["plain"].resize_(100)

    assert on_two_ranks(tmp_path, run, run) == [0, 0]


@pytest.mark.parametrize(
    "change",
    [
        "td['a'].unsqueeze_(0)",
        "td['a'].data = td['a'].view(torch.int32)",
        "td.unlock_().rename_key_('a', 'c')",
        "td['inner', 'b'] = td.unlock_().pop('b')",
    ],
)
def test_a_block_that_changes_after_a_transfer_is_compared_anew(tmp_path, change):
    def run():
        td = ref.TensorDict(a=torch.ones(2, 2), inner={}, b=torch.ones(2)).consolidate()
        exchange(td, consolidated=True)
        if dist.get_rank() == 0:
            exec(change, {"td": td, "torch": torch})
        with pytest.raises(RuntimeError, match="differ"):
            exchange(td, consolidated=True)

    assert on_two_ranks(tmp_path, run, run) == [0, 0]


def test_a_leaf_that_is_transposed_in_its_block_travels_as_it_reads(tmp_path):
    def run():
        td = ref.TensorDict(a=torch.arange(4).view(2, 2)).consolidate()
        if dist.get_rank() == 0:
            td["a"].t_()
        exchange(td, consolidated=True)
        assert td["a"].tolist() == [[0, 2], [1, 3]]

    assert on_two_ranks(tmp_path, run, run) == [0, 0]


def test_a_mapping_that_a_save_has_replaced_receives_nothing(tmp_path):
    def run():
        folder = tmp_path / f"rank{dist.get_rank()}"
        td = ref.TensorDict(a=torch.full([2], 1 - dist.get_rank())).memmap(folder)
        exchange(td)
        assert ref.load_memmap(folder)["a"].tolist() == [1, 1]
        ref.TensorDict(a=torch.zeros(2)).save(folder)
        for call in (exchange, ref.TensorDict.all_reduce):
            with pytest.raises(RuntimeError, match=r"rank[01]"):
                call(td)

    assert on_two_ranks(tmp_path, run, run) == [0, 0]


def test_the_time_limit_of_a_later_early_call_starts_with_its_wait(tmp_path):
    def run():
        group = dist.new_group(timeout=timedelta(seconds=1))
        rank = dist.get_rank()
        td = ref.TensorDict(a=torch.full([2], 1 - rank))
        exchange(td.clone(), group=group)
        works = td.irecv(0, group=group, return_premature=True) if rank else []
        time.sleep(1.3)
        for work in works or td.isend(1, group=group, return_early=True):
            work.wait()
        assert td["a"].tolist() == [1, 1]

    assert on_two_ranks(tmp_path, run, run) == [0, 0]


def test_no_thread_outlives_a_process_that_leaves_a_transfer_open(tmp_path):
    def run():
        (work,) = ref.TensorDict(a=torch.ones(2)).irecv(1 - dist.get_rank(), return_premature=True)
        dist.barrier()
        background._end_threads()
        assert work.is_completed()

    assert on_two_ranks(tmp_path, run, run) == [0, 0]


@pytest.mark.upstream
def test_a_job_with_an_upstream_rank_that_forgets_the_setting_is_told_of_it(tmp_path):
    script = Path(__file__).parent / "programs" / "mixed_ranks.py"
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(pypi.install(UPSTREAM)), *sys.path]),
        "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo",
    }
    environment.pop("TENSORDICT_CHECK_TRANSFERS", None)
    ranks = [
        subprocess.Popen([sys.executable, script, package, tmp_path / "store"], env=environment)
        for package in ("tensordict_ref", "tensordict")
    ]
    try:
        assert [rank.wait(120) for rank in ranks] == [0, 0]
    finally:
        for rank in ranks:
            rank.kill()


@pytest.fixture(scope="module")
def pipes_run(tmp_path_factory):
    """Skips a test where the UCXX cases cannot run, unless the environment insists on them."""
    name = "_ucxx.TensorDictPipe.closed::turns"
    case = tdspec(tmp_path_factory.mktemp("pipes"), "--select", name)[name]
    if case["status"] != "pass":
        (pytest.fail if os.environ.get("TDSPEC_REQUIRE_UCXX") else pytest.skip)(case["message"])


@pytest.mark.parametrize("order", [1, -1], ids=["reference listens", "upstream listens"])
@pytest.mark.upstream
def test_pipes_join_a_process_of_each_implementation(pipes_run, order):
    script = Path(__file__).parent / "programs" / "pipe_peers.py"
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(pypi.install(UPSTREAM)), *sys.path])
    }
    packages = ["tensordict_ref", "tensordict"][::order]
    subprocess.run([sys.executable, script, *packages], env=environment, check=True, timeout=180)


def test_a_missing_ucxx_is_an_error_that_names_the_extra(monkeypatch):

    monkeypatch.setitem(sys.modules, "ucxx", None)
    for call in (
        lambda: TensorDictServer(13337),
        lambda: asyncio.run(TensorDictPipe.listen(13337)),
        lambda: asyncio.run(TensorDictPipe.connect("127.0.0.1", 13337)),
    ):
        with pytest.raises(ImportError, match=r"tensordict-spec\[ucxx\]"):
            call()
