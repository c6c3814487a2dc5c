import json
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tensordict_conformance import cli
from tensordict_spec import load, loader

DATA = Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def toy():
    """The toy backend's name, its spec file, and that spec without the published entries."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loader, "API", loader.VOCABULARY)
        spec = load([DATA / "toy.yaml"])
    return SimpleNamespace(backend=f"path:{DATA / 'toy'}", file=DATA / "toy.yaml", spec=spec)


@pytest.fixture
def tdspec(toy, tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, with the toy's entries as the published ones."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(loader, "API", toy.file)
    handler = signal.getsignal(signal.SIGTERM)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tdspec", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        printed = capsys.readouterr()
        saved = json.loads(Path("out.json").read_text()) if "out.json" in arguments else {}
        statuses = {case["id"]: case.get("status") for case in saved.get("cases", ())}
        return SimpleNamespace(
            code=stop.value.code, out=printed.out, err=printed.err, json=saved, statuses=statuses
        )

    yield run
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def saved(tmp_path):
    """Writes a results file from a status, or a whole result, for each id."""

    def save(name, cases, version="1.0", **fields):
        backend = {"name": name, "package": "tensordict", "version": version}
        rows = [
            {"id": id} | ({"status": result} if isinstance(result, str) else result)
            for id, result in cases.items()
        ]
        content = {"format": 1, "backend": backend | {"torch": "2", "python": "3"}, "cases": rows}
        path = tmp_path / f"{name}.json"
        path.write_text(json.dumps(content | fields))
        return path

    return save
