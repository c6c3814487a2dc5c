"use strict";
// Strings reach the page only through `append`, which makes text nodes of them.
const data = JSON.parse(document.getElementById("data").textContent);
const control = (id) => document.getElementById(id);
const FIELDS = { source: "at", expected: "expected", actual: "actual", message: "cause", output: "output" };
const BROKEN = ["fail", "error", "crash", "timeout", "xfail"];
// The rows that the reader has opened or closed since the filters last changed.
const toggled = new Map();

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const stored = (numbers) => numbers.map((number) => data.paragraphs[number]).join("\n\n");
const prose = (parts) => parts.map((part, turn) => (turn % 2 ? element("code", "", part) : part));

function filters() {
  const [search, view, show, backend] = ["search", "profile", "show", "backend"].map((id) => control(id).value);
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return {
    view,
    active: words.length > 0 || show !== "",
    finds: (text) => words.every((word) => text.toLowerCase().includes(word)),
    keeps(verdicts) {
      if (show === "differences") return new Set(verdicts).size > 1;
      return !show || (backend ? verdicts[backend] === show : verdicts.includes(show));
    },
  };
}

function shownPromises(topic, entry, filter) {
  const verdicts = entry.verdicts[filter.view];
  if (!verdicts || !filter.keeps(verdicts)) return [];
  const found = entry.promises.filter(
    (promise) =>
      ["all", promise.profile].includes(filter.view) &&
      filter.finds(`${topic.name} ${promise.id} ${promise.text.join("")}`),
  );
  // An entry can be partial although none of its promises is.
  const kept = found.filter((promise) => filter.keeps(promise.verdicts));
  return kept.length ? kept : found;
}

/** A row whose heading, and any button among its cells, shows or hides the rows under it. */
function branch(className, key, heading, cells, children, openAtFirst = false) {
  const open = toggled.get(key) ?? openAtFirst;
  const button = element("button", "", heading[0]);
  button.setAttribute("aria-expanded", open);
  const row = element("tr", className, element("th", "", button, ...heading.slice(1)));
  row.append(...cells.map((cell) => element("td", "", ...cell)));
  row.dataset.key = key;
  row.addEventListener("click", (event) => {
    if (!event.target.closest("button")) return;
    toggled.set(key, !open);
    draw();
    document.querySelector(`[data-key="${CSS.escape(key)}"] button`).focus({ preventScroll: true });
  });
  return [row, ...(open ? children() : [])];
}

function topicRows(topic, shown, filter) {
  const cells = data.labels.map((_, column) => {
    const verdicts = shown.map(({ entry }) => entry.verdicts[filter.view][column]);
    const bar = element("div", "bar");
    for (const word of ["pass", "partial", "wrong", "unsupported", "untested"]) {
      const count = verdicts.filter((verdict) => verdict === word).length;
      const part = bar.appendChild(element("span", word));
      part.style.flex = count;
      part.title = `${count} ${word}`;
    }
    return [`${verdicts.filter((verdict) => verdict === "pass").length} of ${verdicts.length}`, bar];
  });
  const entries = () => shown.flatMap(({ entry, promises }) => entryRows(entry, promises, filter));
  const open = filter.active || data.topics.length === 1;
  return branch("topic", `topic:${topic.name}`, [topic.title], cells, entries, open);
}

function marks(verdicts) {
  return verdicts.map((word) => [element(word === "pass" ? "span" : "button", `mark ${word}`, word)]);
}

function entryRows(entry, promises, filter) {
  const cells = marks(entry.verdicts[filter.view]);
  return branch("entry", entry.name, [entry.name], cells, () => promises.flatMap(promiseRows));
}

function promiseRows(promise) {
  const profile = promise.profile === "standard" ? "" : ` (${promise.profile})`;
  const heading = [promise.id.split("::").pop() + profile, element("p", "quiet", ...prose(promise.text))];
  return branch("promise", promise.id, heading, marks(promise.verdicts), () => [detailsRow(promise)]);
}

function detailsRow(promise) {
  const cell = element("td", "", ...data.labels.flatMap((_, column) => sections(promise, column)));
  cell.colSpan = data.labels.length + 1;
  return element("tr", "details", cell);
}

/** One section for each different thing that a backend did. Kinds that did the same share it. */
function sections(promise, column) {
  const groups = new Map();
  promise.cells[column].forEach((outcome, position) => {
    const key = JSON.stringify({ ...outcome, script: 0 });
    if (!groups.has(key)) groups.set(key, { outcome: outcome || { status: "pass" }, kinds: [] });
    groups.get(key).kinds.push(promise.kinds[position]);
  });
  return [...groups.values()].map(({ outcome, kinds }) => {
    const tone = BROKEN.includes(outcome.status) ? "wrong" : outcome.status.endsWith("pass") ? "pass" : "unsupported";
    const mark = element("span", `mark ${tone}`, outcome.status);
    const title = element("h3", "", `${data.labels[column]} `, mark, element("span", "quiet", ` ${kinds.join(", ")}`));
    const section = element("section", "", title);
    const facts = Object.entries(FIELDS)
      .filter(([field]) => outcome[field])
      .flatMap(([field, label]) => [element("dt", "", label), element("dd", field, element("pre", "", stored(outcome[field])))]);
    if (facts.length) section.append(element("dl", "", ...facts));
    if (outcome.script) {
      const summary = element("summary", "", "A script that repeats it where the backend is installed");
      section.append(element("details", "script", summary, element("pre", "", stored(outcome.script))));
    }
    return section;
  });
}

function draw() {
  const filter = filters();
  let count = 0;
  const rows = data.topics.flatMap((topic) => {
    const shown = topic.entries
      .map((entry) => ({ entry, promises: shownPromises(topic, entry, filter) }))
      .filter(({ promises }) => promises.length);
    count += shown.length;
    return shown.length ? topicRows(topic, shown, filter) : [];
  });
  control("matrix").tBodies[0].replaceChildren(...rows);
  control("count").textContent = count ? `${count} ${count === 1 ? "entry" : "entries"}` : "Nothing matches.";
}

document.querySelector(".controls").addEventListener("input", () => {
  toggled.clear();
  draw();
});
draw();
