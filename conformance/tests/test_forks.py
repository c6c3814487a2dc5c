"""A fork starts from what is known of its release."""

import shutil
from pathlib import Path

import yaml

from tensordict_conformance.backends import upstream

VALUE, PASSES = "bad::value[dense]", "scale::multiplies[dense]"


def test_a_fork_sees_only_what_it_broke_or_mended(tdspec, toy, monkeypatch):
    monkeypatch.setattr(upstream, "DEVIATIONS", Path("shipped"))
    Path("shipped/tensordict-0.1").mkdir(parents=True)
    listed = {"deviations": [{"reason": "Theirs.", "cases": [VALUE, PASSES]}]}
    Path("shipped/tensordict-0.1/all.yaml").write_text(yaml.safe_dump(listed))
    run = ["run", "-b", toy.backend, "-s", VALUE, "-s", PASSES, "--json", "out.json"]
    fork = tdspec(*run)
    assert (fork.code, fork.statuses) == (0, {VALUE: "xfail", PASSES: "pass"})
    assert "known deviations of tensordict-0.1" in fork.out and f"MENDED {PASSES}" in fork.out
    named = tdspec(*run, "--deviations", "tensordict-0.1")
    assert named.statuses == {VALUE: "xfail", PASSES: "xpass"}
    assert upstream.release_deviations("0.1+g0123abc") and not upstream.release_deviations("0.1.1")


def test_a_fork_s_own_doctests_run_on_it(tdspec, toy):
    for name in "ab":
        shutil.copytree(toy.backend.removeprefix("path:"), name)
    done = tdspec("doctest", "a/tensordict", "-s", "*::scale")
    assert done.code == 0 and f"path:{Path('a').resolve()}" in done.out
    both = tdspec("doctest", "a", "b")
    assert both.code == 2 and "several forks: pass -b path:" in both.err
