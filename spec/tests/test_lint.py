import pytest

from tensordict_spec.lint import lint


def test_a_sound_entry_has_no_fault(read, entry):
    assert lint(read(entry)) == []


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("::negative]]", "::gone]]", 11, "the reference 'toy.scale::gone' leads nowhere"),
        ("added: 0.10", "see: [toy.gone]", 9, "the reference 'toy.gone' leads nowhere"),
        ("added: 0.10", "bases: [Gone]", 9, "the reference 'Gone' leads nowhere"),
        ("(td, factor=2)", "(td, factor=2, *, dim=0)", 4, "the parameter 'dim' is not described"),
        ("(td, factor=2)", "(td)", 7, "the parameter 'factor' is not in the signature"),
        ("returns: {type: TensorDict, text: The product.}", "", 1, "`signature` and `returns`"),
        ("ValueError", "Valueerror", 18, "'Valueerror' is not the name of a class"),
        ("ValueError", "ValueError.", 18, "'ValueError.' is not the name of a class"),
        ("type: function", "type: chapter", 1, "a chapter needs a title"),
        ("scale(None, -1)", "scale(None, -1", 20, "this is not valid Python"),
        ("      {'a': [3.0]}\n", "", 13, "expects no output and asserts nothing"),
        ("factor=3))", "factor=3))  # doctest: +SKIP", 13, "may not skip a line"),
        ("from tensordict.toy import", "from toy import", 25, "an example must import tensordict"),
        ("added: 0.10", "needs: [views]\nkinds: [lazy]", 12, "no kind has all that this check"),
    ],
)
def test_each_rule_names_its_line(read, entry, old, new, line, cause):
    problems = lint(read(entry.replace(old, new)))
    assert [problem.line for problem in problems if cause in problem.cause] == [line]


def causes(spec):
    return [problem.cause.removeprefix("toy.scale: ") for problem in lint(spec)]


def test_a_callable_needs_an_example(read, entry):
    assert causes(read(entry.partition("examples:")[0])) == ["a callable needs an example"]


def test_an_entry_needs_a_promise(read):
    text = "{name: toy.scale, type: value, summary: A number.}"
    assert causes(read(text)) == ["an API name needs a clause or a law"]


def test_a_parameter_needs_a_check_and_an_example_is_none(read, entry):
    text = entry.replace(", factor=3", "").replace("(None, -1)", "(-1)").replace("(None, 1)", "(1)")
    text = text.replace("scale({})", "scale({}, factor=3)")
    assert causes(read(text)) == ["no check passes the parameter 'factor'"]


def test_further_parameters_go_through_a_variadic_one(read, entry):
    text = entry.replace("(td, factor=2)", "(td, **options)")
    text = text.replace("params:\n", "params:\n  options: {type: Any, text: The rest.}\n")
    assert causes(read(text)) == []
    assert "no check passes the parameter 'factor'" in causes(read(text.replace("factor=", "by=")))


def test_a_subclass_passes_the_parameters_of_its_base(read, entry):
    text = entry.replace("scale(None", "other(None").replace("(scale(make", "(Mine(make")
    assert len(causes(read(text))) == 2
    assert causes(read(text + "given: 'class Mine(scale): ...'")) == []


@pytest.mark.parametrize(
    ("more", "is_fault"),
    [
        ("""given: 'td = make({"arm": {"side": "left"}}, [])'""", True),
        ("""given: 'td = TensorDict(task="reach")'""", True),
        ("""given: 'td = TensorDict(task="reach" if has("holds-objects") else 1)'""", False),
        ("""given: 'td = TensorDict(obs=1, device="cpu")'""", False),
    ],
)
def test_a_shared_set_up_stores_text_only_where_the_backend_can(read, entry, more, is_fault):
    found = causes(read(entry.replace("added: 0.10", more)))
    assert ["stores text" in cause for cause in found] == [True] * is_fault
