"""Cases that need a private network run in one, or not at all."""

import os
import socket
import sys

import pytest

from tensordict_conformance.model import network
from tensordict_conformance.reports.scripts.compose import script_for
from tensordict_conformance.running.runner import Runner
from tensordict_spec import Case, load

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="namespaces are Linux's")


@pytest.fixture(scope="module")
def probe():
    return load().requirements[network.REQUIREMENT].probe


def case_in(namespace_is_ours, requirements):
    ours = os.readlink("/proc/self/ns/net")
    code = f">>> import os\n>>> os.readlink('/proc/self/ns/net') == {ours!r}\n{namespace_is_ours}\n"
    fields = {"id": "net::where", "entry": "net", "type": "clause", "profile": "standard"}
    return Case(**fields, code=code, requirements=requirements)


def test_only_the_cases_that_ask_for_it_leave_the_network(toy, probe, monkeypatch):
    monkeypatch.delenv("TDSPEC_OPEN_NETWORK", raising=False)
    private = case_in(False, {network.REQUIREMENT: probe})
    with Runner(toy.backend) as runner:
        assert runner.run_case(case_in(True, {})).status == "pass"
        assert probe in script_for(private, runner.targets)
        result = runner.run_case(private)
    if result.status == "skipped":
        pytest.skip(result.message)
    assert result.status == "pass"


def test_the_probe_refuses_an_open_network_unless_the_user_allows_it(probe, monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    # Two interfaces that are up, whatever this machine has.
    monkeypatch.setattr(socket, "if_nameindex", lambda: [(1, "lo"), (2, "eth0")])
    monkeypatch.setattr("fcntl.ioctl", lambda *arguments: b"\1" * 40)
    with pytest.raises(RuntimeError, match=r"eth0.*TDSPEC_OPEN_NETWORK"):
        exec(probe, {})
    os.environ["TDSPEC_OPEN_NETWORK"] = "1"
    exec(probe, {})
    assert os.environ["UCX_NET_DEVICES"] == "lo"
