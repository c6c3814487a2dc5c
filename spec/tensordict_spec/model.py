"""What a spec file may hold. The descriptions here also go into the JSON Schema."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    field_validator,
    model_validator,
)

from .editions import EDITIONS, checked, series

FORMAT = 1
Profile = Literal["standard", "hardened", "downstream"]
PROFILES: tuple[str, ...] = get_args(Profile)

Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+([-_][a-z0-9]+)*$")]
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][\w-]*(\.[A-Za-z_]\w*)*$")]
Release = Annotated[str, StringConstraints(pattern=r"^\d+\.\d+(\.\d+)?$")]
Edition = Annotated[str, AfterValidator(checked), Field(json_schema_extra={"enum": [*EDITIONS]})]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
OneOrMore = Annotated[
    list[Text],
    BeforeValidator(
        lambda value: [value] if isinstance(value, str) else value,
        json_schema_input_type=str | list[str],
    ),
]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Document(Model):
    """One YAML document."""

    format: int = Field(FORMAT, description="The version of the file format.")

    @field_validator("format")
    @classmethod
    def _known(cls, version: int) -> int:
        if version != FORMAT:
            raise ValueError(f"version {version} is unknown; this release reads version {FORMAT}")
        return version


class Note(Model):
    """A release and what happened in it."""

    version: Release
    text: Text


class Versioned(Model):
    added: Release | None = Field(None, description="The first release in which this holds.")
    changed: list[Note] = []
    deprecated: Note | None = None


class Marked(Model):
    """Which editions ask for something, and in which profile."""

    profile: Profile | None = None
    from_edition: Edition | None = Field(None, description="The first edition that has this.")
    until_edition: Edition | None = Field(None, description="The last edition that has this.")
    standard_from: Edition | None = Field(
        None, description="The first edition in which this is `standard`. Before, it is `hardened`."
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.standard_from and self.profile:
            raise ValueError("`standard_from` sets the profile, so leave out `profile`")
        for name in ("from_edition", "standard_from"):
            first, last = getattr(self, name), self.until_edition
            if first and last and series(first) > series(last):
                raise ValueError(f"`{name}` is {first}, which is after `until_edition`, {last}")
        return self


class Param(Versioned):
    """A parameter. Its default is the one in the signature."""

    type: Text
    text: Text


class Returns(Model):
    type: Text
    text: Text


class Setting(Marked):
    """Where a check runs. A document's setting is the default for its promises."""

    needs: list[Id] = Field([], description="Traits of the kind, or requirements of the machine.")
    kinds: list[Id] | None = Field(None, description="The only kinds to run on, if not all.")
    uses: list[Id] = Field([], description="Fixtures to run before `given`.")
    given: str | None = Field(None, description="Set-up code. A promise's replaces its document's.")
    ranks: int | None = Field(None, ge=1, le=8, description="How many processes run the check.")
    timeout: float | None = Field(None, gt=0, description="Seconds, for a check that is slow.")


class Promise(Setting, Versioned):
    untestable: Text | None = Field(None, description="Why this has no check.")

    def _require(self, **fields: str | None) -> Self:
        for name, value in fields.items():
            if value is None and self.untestable is None:
                raise ValueError(f"a promise needs a `{name}`, or an `untestable` reason")
            if value is not None and self.untestable is not None:
                raise ValueError(f"a promise with a `{name}` is not `untestable`")
        return self


class Clause(Promise):
    """A sentence, and the doctest that holds a backend to it."""

    text: Text
    check: Text | None = None

    @model_validator(mode="after")
    def _checked(self) -> Self:
        return self._require(check=self.check)


class Signal(Promise):
    """An error or a warning, a call that gives it, and a near twin that does not."""

    type: OneOrMore = Field(description="The class, or all the classes that it belongs to.")
    when: Text
    call: Text | None = None
    control: Text | None = Field(None, description="Must succeed, on fresh state.")
    mentions: OneOrMore = Field([], description="Text that the message must hold.")
    after: Text | None = Field(None, description="A doctest of the state that `call` leaves.")

    @model_validator(mode="after")
    def _checked(self) -> Self:
        return self._require(call=self.call, control=self.control)

    @property
    def text(self) -> str:
        return self.when


class Law(Promise):
    """A property that holds for generated inputs."""

    text: Text
    code: Text | None = Field(None, description="Python that defines a `@law` function.")

    @model_validator(mode="after")
    def _checked(self) -> Self:
        return self._require(code=self.code)


Picture = Literal["keys", "batch", "stack", "memory", "flow"]


class Example(Marked):
    """A self-contained doctest, written for readers."""

    text: Text
    code: Text
    needs: list[Id] = []
    ranks: int | None = Field(None, ge=1, le=8)
    timeout: float | None = Field(None, gt=0)
    draw: dict[Picture, OneOrMore] = Field(
        {}, description="For each sort of picture, expressions over the example's names to draw."
    )

    @model_validator(mode="after")
    def _drawable(self) -> Self:
        if self.draw and (set(self.needs) - {"cpu"} or self.ranks):
            raise ValueError("the docs build runs what it draws, so leave out `needs` and `ranks`")
        return self


Effect = Literal["reads", "view", "copy", "writes", "changes"]
Values = Literal["moved", "computed", "described"]
Fact = Literal["order", "names", "device", "class", "lock", "gradient"]


class Sample(Marked):
    """A call that is tried in every situation that it fits. It states no expected value."""

    call: Text = Field(description="Python over the operands. Its last expression is the result.")
    effect: Effect = Field(description="What the call does to `td`, and what the result shares.")
    values: Values = Field("moved", description="Where the values of the result come from.")
    leaf: Text | None = Field(None, description="What torch does to `x` of td and `y` of other.")
    dtype: Id | None = Field(None, description="The dtype of the leaves, if not float32.")
    block: bool = Field(False, description="Whether the result can open a `with` block.")
    light: bool = Field(False, description="It is slow, or repeats another: core situations only.")
    ignores: list[Fact] = Field([], description="What the call does not promise to keep.")
    needs: list[Id] = Field([], description="Traits of the situation, or requirements.")


Item = Clause | Signal | Law | Example
SECTIONS = {
    "clauses": "clause",
    "raises": "raises",
    "warns": "warns",
    "laws": "law",
    "examples": "example",
}


class Entry(Document, Setting, Versioned):
    """One public name, or a chapter of rules that many names share."""

    name: Name
    type: Literal["method", "function", "class", "property", "value", "chapter"] = "method"
    title: Text | None = Field(None, description="The heading of a chapter.")
    summary: Text
    description: Text | None = Field(None, description="Guidance. Promises go in clauses.")
    usage: Text | None = Field(None, description="When to use it, and when a sibling instead.")
    signature: Text | None = Field(None, description="As in Python, without `self` or types.")
    imports: list[Name] = Field([], description="Import paths besides `tensordict.<name>`.")
    bases: list[Name] = Field(
        [], description="API names, or `torch.*` classes, that it derives from."
    )
    params: dict[str, Param] = {}
    returns: Returns | None = None
    see: list[Text] = Field([], description="Related API names.")
    clauses: dict[Id, Clause] = {}
    raises: dict[Id, Signal] = {}
    warns: dict[Id, Signal] = {}
    laws: dict[Id, Law] = {}
    examples: dict[Id, Example] = {}
    samples: dict[Id, Sample] = {}
    unsampled: Text | None = Field(None, description="Why this has no sample.")

    @property
    def is_callable(self) -> bool:
        return self.type in ("method", "function", "class")

    @property
    def paths(self) -> list[str]:
        """The dotted paths under which a backend offers this name."""
        if self.type == "chapter" or self.name.startswith("torch."):
            return []
        return [f"tensordict.{self.name}", *self.imports]

    def items(self) -> Iterator[tuple[str, str, Item]]:
        """Each promise and example, as (section, id, item)."""
        for section in SECTIONS:
            for key, item in getattr(self, section).items():
                yield section, key, item


class Guide(Model):
    """What one name of a family tells its readers beyond the template."""

    usage: Text | None = None
    examples: dict[Id, Example] = {}


class Family(Document):
    """Templates of documents, filled in once for each member by `$name` substitution."""

    family: Id
    defaults: dict[str, str] = Field({}, description="Values for members that leave them out.")
    members: list[dict[str, str]] = Field(min_length=1)
    entries: list[dict[str, Any]] = Field(
        min_length=1,
        description="Templates. A mapping with an `if` that comes out empty or `no` is left out.",
    )
    guides: dict[Name, Guide] = Field({}, description="By name. These are not templates.")


class Kind(Document):
    """A container that `make` can build."""

    kind: Id
    text: Text
    lacks: list[Id] = Field([], description="The traits that it does not have.")
    needs: list[Id] = Field([], description="What it requires of the machine.")
    slow: bool = Field(False, description="Run only a fixed sample of families and laws on it.")


class Trait(Document):
    """Something that a check may need of a kind."""

    trait: Id
    text: Text
    without: list[Id] = Field([], description="Kinds that lack it, besides those that say so.")


class Requirement(Document):
    """Something that a check may need of the machine."""

    requirement: Id
    text: Text
    probe: str = Field("", description="Python that raises where the machine does not have it.")


class Fixture(Document):
    """Set-up code that several checks share."""

    fixture: Id
    text: Text
    needs: list[Id] = Field([], description="Requirements of each check that uses it.")
    code: Text


class Operand(Document):
    """A name that a sample may use."""

    operand: Id
    text: Text
    code: Text = Field(description="An expression for its value in the plain case.")


class Scope(Marked):
    """Which samples meet a relation or a situation. A situation narrows its relation's scope."""

    effects: list[Effect] | None = Field(None, description="The only effects, if not all.")
    values: list[Values] | None = Field(None, description="The only sorts of values, if not all.")
    naming: list[Id] = Field([], description="Operands or fields that the sample must have.")
    entries: list[Text] = Field([], description="Globs over the only API names or samples.")
    refuses: dict[Text, OneOrMore] = Field(
        {}, description="For each reason, globs over the API names or samples that it rules out."
    )
    hardens: dict[Text, OneOrMore] = Field(
        {}, description="For each reason, globs over those that only the hardened profile asks."
    )
    lacks: list[Id] = Field([], description="Traits that the container does not have here.")
    needs: list[Id] = Field([], description="Requirements of the machine.")
    ignores: list[Fact] = Field([], description="What may differ from the plain case.")


class Situation(Scope):
    """Something unusual that a call can meet."""

    text: Text
    kind: Id | None = Field(None, description="The kind of `td`, whose missing traits it lacks.")
    given: Text | None = Field(None, description="Statements on `td`, in the plain case too.")
    build: Text | None = Field(None, description="Statements that put `td` in the situation.")
    only: Literal["td", "other"] | None = Field(None, description="What `build` runs on, if one.")
    given_operands: dict[Id, Text] = Field({}, description="Operands, in the plain case too.")
    operands: dict[Id, Text] = Field({}, description="Operands that the situation replaces.")
    through: Text | None = Field(None, description="Statements that make `call(**operands)`.")
    stand_in: Text | None = Field(None, description="What stands here for the plain case's `x`.")
    core: bool = Field(False, description="It meets light samples too, and more by default.")
    slow: bool = Field(False, description="It meets only the first sample of a name.")


class Relation(Document, Scope):
    """What must be the same as in the plain case, and the situations in which it must."""

    relation: Id
    sort: Text = Field(description="The heading that it stands under.")
    text: Text
    uses: list[Id] = Field([], description="Fixtures that its code and its situations draw on.")
    check: Text = Field(description="Python that raises if the relation does not hold.")
    situations: dict[Id, Situation] = Field(min_length=1)


class Change(Model):
    text: Text
    entries: list[Name] = Field(min_length=1)


class Announcement(Document):
    """What upstream says that a release will do, before any edition has it."""

    announced: Release
    changes: list[Change] = Field(min_length=1)


class Topic(Document):
    """A folder of API names."""

    topic: Id
    title: Text
    text: Text


# A document's class is told by the field that holds its name.
DOCUMENTS: dict[str, type[Document]] = {
    "name": Entry,
    "family": Family,
    "kind": Kind,
    "trait": Trait,
    "requirement": Requirement,
    "fixture": Fixture,
    "operand": Operand,
    "relation": Relation,
    "topic": Topic,
    "announced": Announcement,
}
