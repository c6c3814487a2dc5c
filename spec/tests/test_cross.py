"""Samples and situations: which cases they make, and what lint says of a faulty one."""

import pytest

from tensordict_spec import Cross, SpecError, load, select
from tensordict_spec.lint import lint

SAMPLES = """\
samples:
  triple: {call: "tensordict.scale(td, 3)", effect: copy}
"""
SITUATIONS = """\
---
operand: td
text: The container.
code: dense({}, [])
---
fixture: scene
text: Nothing.
code: unused = None
---
relation: same
sort: Kinds
text: The same.
check: assert call(**plain_operands())
situations:
  stacked: {text: A stack., kind: lazy, build: td = td}
  renamed: {text: Renamed., build: td = td}
"""


def crossed(spec, *arguments, **options):
    return [case.id for case in select(spec, *arguments, **options) if case.type == "crossed"]


@pytest.fixture(scope="module")
def published():
    return load()


def test_a_sample_meets_each_situation_that_it_fits(read, entry):
    spec = read(entry + SAMPLES + SITUATIONS)
    both = ["toy.scale::triple@stacked", "toy.scale::triple@renamed"]
    assert lint(spec) == []
    assert crossed(spec, ["toy.scale"], thorough=True) == crossed(spec, ["*::*@*"]) == both
    needy = read(entry + SAMPLES.replace("copy}", "copy, needs: [views]}") + SITUATIONS)
    assert crossed(needy, thorough=True) == both[1:]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (SAMPLES, "", "needs `samples`"),
        ("scale(td, 3)", "scale(td, 3", "not valid Python"),
        ("scale(td, 3)", "scale(td, factor)", "nothing defines 'factor'"),
        ("scale(td, 3)", "shift(td, 3)", "does not call its API name"),
        ("check: assert call", "effects: [writes]\ncheck: assert call", "fits no situation"),
        ("Renamed., build: td = td", "Renamed., build: td = typo(td)", "nothing defines 'typo'"),
        ("Renamed.,", "Renamed., effects: [writes],", "no sample fits"),
        ("Renamed.,", "Renamed., refuses: {Why.: gone},", "'gone' matches no sample"),
        ("Renamed.,", "Renamed., naming: [wings],", "'wings' is no operand"),
    ],
)
def test_lint_names_the_file_and_line_of_a_misfit(read, entry, old, new, cause):
    text = (entry + SAMPLES + SITUATIONS).replace(old, new)
    (problem,) = [problem for problem in lint(read(text)) if cause in problem.cause]
    assert problem.path.name == "entry.yaml"
    assert text.split("\n")[problem.line - 1].split()[0] in ("name:", "triple:", "renamed:")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("effect: copy", "effect: copies", "samples.triple.effect"),
        ("kind: lazy", "kind: lasy", "'lasy' is not one of"),
        ("Renamed.,", "Renamed., operands: {wings: '2'},", "'wings' is not one of"),
    ],
)
def test_unknown_words_do_not_load(read, entry, old, new, cause):
    with pytest.raises(SpecError, match=rf"entry\.yaml:\d+: .*{cause}"):
        read((entry + SAMPLES + SITUATIONS).replace(old, new))


@pytest.mark.parametrize("name", ["TensorDictBase.update", "TensorDictBase.cos", "torch.cat"])
def test_the_default_run_meets_an_entry_with_each_sort(published, name):
    cross = Cross(published)
    default, whole = (
        {cross.settings[case.id.partition("@")[2]].relation.sort for case in cases}
        for cases in (cross.cases(name), cross.cases(name, thorough=True))
    )
    assert default == whole


def test_other_samples_leave_the_default_selection_alone(published):
    name = "TensorDictBase.update"
    before = {case.id for case in Cross(published).cases(name)}
    entry = published.entries[name]
    grown = entry.model_copy(update={"samples": entry.samples | {"new": entry.samples["cloned"]}})
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(published.entries, name, grown)
        after = {case.id for case in Cross(published).cases(name)}
    assert {id for id in after if "::new@" not in id} == before < after
