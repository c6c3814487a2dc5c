"""`tdspec try`."""

from pathlib import Path

SCRIPT = """\
import os, time, tensordict
print("[/bold]\\x1b[2J", object())
if tensordict.mood == "crash": os.abort()
if tensordict.mood == "hang": time.sleep(600)
1 / tensordict.mood
"""


def backends(**moods):
    for name, mood in moods.items():
        Path(name, "tensordict").mkdir(parents=True)
        Path(name, "tensordict/__init__.py").write_text(f"print({name!r})\nmood = {mood}")
        Path(name, "torch.py").write_text("manual_seed = id")  # The script needs none.
        yield from ("-b", f"path:{name}")


def test_every_ending_is_a_result_and_equal_ones_merge(tdspec):
    Path("s.py").write_text(SCRIPT)
    chosen = list(backends(a=2, b=2.0, c=0, d="'crash'", e="'hang'"))
    done = tdspec("try", "s.py", *chosen, "--timeout", "2")
    assert done.code == 1 and "4 results on 5 backends" in done.out
    for text in (
        "== path:a, path:b\n[/bold]\\x1b[2J",
        "\n0.5\n",
        "line 5: ZeroDivisionError: division by zero",
        "[crashed: Aborted]",
        "[still running after 2 s]",
    ):
        assert text in done.out
    assert tdspec("try", "s.py", *chosen[:4]).code == 0
    beside = tdspec("try", "s.py", *chosen[2:6]).out.split("\n")[0]
    assert "path:b" in beside and "path:c" in beside


def test_what_cannot_start_is_no_result(tdspec):
    Path("s.py").write_text("pass\nif:")
    done = tdspec("try", "s.py", "-b", "reference")
    assert done.code == 2 and "s.py:2" in done.err
    Path("s.py").write_text("pass")
    done = tdspec("try", "s.py", *backends(a="1 / 0"))
    assert done.code == 2 and "'path:a' fails to import" in done.err
