import pytest

from tensordict_spec import SpecError, cases_of, load, select

FAMILY = """\
family: rounding
defaults: {in_place: "yes"}
members:
  - {op: floor}
  - {op: ceil, in_place: "no"}
entries:
  - {name: toy.$op, summary: "Costs $$1 to $op."}
  - {name: "toy.${op}_", if: $in_place, summary: In place.}
"""


def test_scalars_stay_text(read, entry):
    loaded = read(entry).entries["toy.scale"]
    assert (loaded.added, list(loaded.clauses)) == ("0.10", ["on"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_byte_order_marks_and_line_ends_change_nothing(read, entry, encoding, newline):
    assert read(entry.replace("\n", newline).encode(encoding)).entries == read(entry).entries


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("added: 0.10", "summary: Again.", 9, "'summary' is used twice"),
        ("added: 0.10", "addded: 0.10", 9, "addded: unknown field"),
        ("added: 0.10", "format: 2", 9, "version 2 is unknown"),
        ("added: 0.10", "needs: [wings]", 9, "'wings' is not one of"),
        ("added: 0.10", "ranks: many", 9, "ranks: "),
        ("added: 0.10", "see: &loop [*loop]", 1, "contains itself"),
        ("added: 0.10", "added: \x00", 9, "control characters"),
        ("  factor:", "\tfactor:", 7, r"cannot start any token: '\tfactor"),
        ("Multiply each leaf.", "Multiply: each leaf.", 3, "mapping values are not allowed"),
        ("Multiply each leaf.", "[Multiply]", 3, "summary: expected text"),
        ("(td, factor=2)", "(td, factor=)", 4, "signature: "),
        ("name: toy.scale", "title: toy.scale", 1, "a document is a mapping with one of"),
        ("    control: scale(None, 1)\n", "", 17, "a promise needs a `control`"),
        ("clauses:\n", "clauses:\n  bare: {text: Unchecked.}\n", 11, "a promise needs a `check`"),
        ("  double:", "  negative:", 23, "already has a case with the id 'negative'"),
        ("  double:", "  signature:", 23, "already has a case with the id 'signature'"),
    ],
)
def test_a_fault_has_its_file_line_and_cause(read, entry, tmp_path, old, new, line, cause):
    with pytest.raises(SpecError) as caught:
        read(entry.replace(old, new))
    (problem,) = caught.value.problems
    assert (problem.path, problem.line) == (tmp_path / "entry.yaml", line)
    assert cause in problem.cause


def test_another_encoding_is_refused_at_its_line(read, entry):
    with pytest.raises(SpecError, match=r"entry\.yaml:12: not UTF-8"):
        read(entry.encode("latin-1"))


def test_a_name_is_defined_once(read, entry):
    with pytest.raises(SpecError, match=r":30: 'toy.scale' is already defined at .*entry\.yaml:1"):
        read(f"{entry}---\n{entry}")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SpecError, match=r"nowhere\.yaml:1: cannot read"):
        load([tmp_path / "nowhere.yaml"])


def test_a_family_expands_into_entries(read):
    entries = read(FAMILY).entries
    assert list(entries) == ["toy.floor", "toy.floor_", "toy.ceil"]
    assert entries["toy.ceil"].summary == "Costs $1 to ceil."


GUIDE = """\
guides:
  toy.ceil:
    usage: Pay $2 to round up.
    examples:
      up: {text: Up., code: ">>> 1"}
"""


def test_a_guide_adds_to_one_name_of_a_family(read):
    entries = read(FAMILY + GUIDE).entries
    ceil, floor = entries["toy.ceil"], entries["toy.floor"]
    assert (ceil.usage, list(ceil.examples)) == ("Pay $2 to round up.", ["up"])
    assert (floor.usage, floor.examples) == (None, {})


def test_a_guide_cannot_go_unused_or_replace_an_example(read):
    with pytest.raises(SpecError, match=r"this family has no 'toy\.round'"):
        read(FAMILY + GUIDE.replace("ceil", "round"))
    shared = FAMILY.replace("name: toy.$op,", "name: toy.$op, examples: {up: {text: U, code: x}},")
    with pytest.raises(SpecError, match="the template has an example 'up' too"):
        read(shared + GUIDE)


def test_a_member_that_lacks_a_value_is_named(read):
    with pytest.raises(SpecError, match=r":5: this member has no value for \$op"):
        read(FAMILY.replace("op: ceil, ", ""))


def test_a_check_runs_on_each_kind_that_has_its_needs(read, entry):
    def kinds(text):
        return {case.kind for case in select(read(text), ["toy.scale::on"])}

    assert {"dense", "lazy"} <= kinds(entry)
    assert "lazy" not in kinds(entry + "needs: [views]")
    assert kinds(entry + "kinds: [lazy]") == {"lazy"}
    assert kinds(entry.replace("make(", "dense(")) == {None}


def test_selection(read, entry):
    spec = read(entry.replace("  negative:\n", "  negative:\n    profile: hardened\n"))
    assert select(spec, ["tensordict.toy.*"]) == cases_of(spec)
    assert [case.id for case in select(spec, ["*::on[lazy]"])] == ["toy.scale::on[lazy]"]
    assert [case.id for case in select(spec, [], ["hardened"])] == ["toy.scale::negative"]
    with pytest.raises(LookupError, match=r"no case matches 'toy\.other'"):
        select(spec, ["toy.scale", "toy.other"])
