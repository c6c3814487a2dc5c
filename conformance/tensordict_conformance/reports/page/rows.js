// The rows of the table. Strings reach the page only through `append`, which makes text nodes of them.
const FIELDS = { source: "statement", expected: "expected", actual: "actual", message: "note", output: "printed", command: "to repeat" };
const STATUS_WORDS = { xfail: "known deviation", xpass: "pass", error: "error in set-up" };
const VERDICTS = ["pass", "partial", "wrong", "unsupported", "untested"];
// A narrowed list opens by itself onto its promises, and onto their results, up to so many promises.
const MOST_LISTED = 300;
const MOST_DETAILED = 20;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const link = (className, href, text) => Object.assign(element("a", className, text), { href });
const stored = (numbers) => numbers.map((number) => data.paragraphs[number]).join("\n\n");
const prose = (parts) => parts.map((part, turn) => (turn % 2 ? element("code", "", part) : part));

class Rows {
  /** `toggled` has the rows that the reader has opened or closed. */
  constructor(view, toggled, promiseCount) {
    this.view = view;
    this.toggled = toggled;
    this.opens = {
      topic: view.isNarrowed || data.topics.length === 1,
      entry: view.isNarrowed && promiseCount <= MOST_LISTED,
      promise: view.isNarrowed && promiseCount <= MOST_DETAILED,
    };
  }

  /** A row whose buttons show or hide the rows under it. */
  branch(level, key, [title, ...more], cells, children) {
    const open = this.toggled[key] ?? this.opens[level];
    const button = element("button", "", title);
    button.setAttribute("aria-expanded", open);
    const row = element("tr", level, element("th", "", button, ...more), ...cells.map((cell) => element("td", "", ...cell)));
    row.dataset.key = key;
    return [row, ...(open ? children() : [])];
  }

  topic({ topic, names }) {
    const cells = this.view.columns.map((_, position) => {
      const count = (word) => names.filter(({ verdicts }) => verdicts[position] === word).length;
      const bar = element("div", "bar");
      for (const word of VERDICTS) {
        const part = bar.appendChild(element("span", word));
        part.style.flex = count(word);
        part.title = `${count(word)} ${word}`;
      }
      return [`${count("pass")}/${names.length}`, bar];
    });
    return this.branch("topic", `topic:${topic.name}`, [topic.title], cells, () => names.flatMap((name) => this.name(name)));
  }

  name({ entry, promises, of, verdicts }) {
    const heading = [entry.name];
    if (entry.url) heading.push(" ", link("docs", entry.url, "docs"));
    if (promises.length < of) heading.push(" ", element("span", "quiet share", `${promises.length} of ${of} promises`));
    return this.branch("entry", entry.name, heading, marks(verdicts), () => promises.flatMap((p) => this.promise(entry, p)));
  }

  promise(entry, promise) {
    const profile = this.view.profileOf(promise);
    const title = promise.key + (profile === "standard" ? "" : ` (${profile})`);
    const heading = [title, element("p", "quiet", ...prose(promise.sentence))];
    return this.branch("promise", promise.id, heading, marks(this.view.verdicts([promise])), () => [this.details(entry, promise)]);
  }

  details(entry, promise) {
    const { view } = this;
    const links = element("p", "links", link("permalink", addressOf({ promise: promise.id, backend: view.state.backend }), "Link to this result"));
    const url = promise.situation ? data.situations[promise.situation] : entry.url && `${entry.url}#${promise.id}`;
    if (url) links.prepend(link("to-promise", url, "Read the promise and its check"));
    const sections = view.columns.flatMap((column) => {
      const kinds = Map.groupBy(view.cases(promise, column), ({ outcome }) => outcome);
      return [...kinds].map(([outcome, cases]) => ({ column, outcome, kinds: cases.map(({ kind }) => kind) }));
    });
    sections.sort((a, b) => BROKEN.includes(b.outcome.status) - BROKEN.includes(a.outcome.status));
    const cell = element("td", "", links, ...sections.map(section));
    cell.colSpan = view.columns.length + 1;
    return element("tr", "details", cell);
  }
}

function marks(verdicts) {
  return verdicts.map((word) => [element("button", `mark ${word}`, element("span", "", word))]);
}

/** One thing that a backend did, on the kinds where it did so. */
function section({ column, outcome, kinds }) {
  const mark = element("span", `mark ${verdict([outcome.status])}`, STATUS_WORDS[outcome.status] ?? outcome.status);
  const made = element("section", "", element("h3", "", `${data.labels[column]} `, mark, element("span", "quiet", ` ${kinds.join(", ")}`)));
  if (outcome.reason) made.append(element("p", "reason", ...prose(stored(outcome.reason).split("`"))));
  const facts = Object.entries(FIELDS)
    .filter(([field]) => outcome[field])
    .flatMap(([field, label]) => [element("dt", "", label), element("dd", field, element("pre", "", stored(outcome[field])))]);
  if (facts.length) made.append(element("dl", "", ...facts));
  if (outcome.script) {
    const summary = element("summary", "", "A script that repeats it where the backend is installed");
    made.append(element("details", "script", summary, element("pre", "", stored(outcome.script))));
  }
  return made;
}
