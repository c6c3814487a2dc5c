// The URL holds the state of the filters. The controls and the table are both drawn from it.
const byId = (id) => document.getElementById(id);
const form = byId("controls");
const SELECTS = ["topic", "profile", "kind", "backend", "versus", "show"];
const plural = (count, word) => `${count.toLocaleString("en")} ${word}${count === 1 ? "" : "s"}`;

function addressOf(state) {
  return `?${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;
}

/** The state that the URL asks for, and its values that this report does not have. */
function readState() {
  const asked = new URLSearchParams(location.search);
  const state = { q: asked.get("q") ?? "", promise: asked.get("promise") ?? "" };
  const unknown = [];
  for (const name of SELECTS) {
    const value = asked.get(name) ?? "";
    const isOffered = [...form.elements[name].options].some((option) => option.value === value);
    state[name] = isOffered ? value : "";
    if (!isOffered) unknown.push(`${name} "${value}"`);
  }
  if (!state.backend || state.versus === state.backend) state.versus = "";
  if (state.backend && state.show === "differences") state.versus ||= data.labels.find((label) => label !== state.backend);
  return { state, unknown };
}

function summary(view, names, promises) {
  if (!names.length) return "Nothing matches.";
  const parts = [plural(names.length, "API name"), plural(promises.length, "promise")];
  const cases = view.counted(promises);
  return [...parts, ...(cases ? [plural(cases, "case")] : [])].join(", ");
}

function draw() {
  const { state, unknown } = readState();
  for (const name of ["q", ...SELECTS]) form.elements[name].value = state[name];
  form.elements.versus.disabled = !state.backend;
  for (const option of form.elements.versus.options) option.disabled = option.value && option.value === state.backend;

  const view = new View(state);
  const tree = view.tree();
  const names = tree.flatMap((topic) => topic.names);
  const promises = names.flatMap((name) => name.promises);
  const rows = new Rows(view, history.state?.toggled ?? {}, promises.length);
  const table = byId("matrix");
  const heads = view.columns.map((column) => element("th", "", element("span", "", data.labels[column])));
  table.tHead.rows[0].replaceChildren(table.tHead.rows[0].cells[0], ...heads);
  table.tBodies[0].replaceChildren(...tree.flatMap((topic) => rows.topic(topic)));
  table.style.setProperty("--columns", view.columns.length);
  table.classList.toggle("crowded", view.columns.length > 3);
  table.classList.toggle("single", view.columns.length === 1);
  byId("count").textContent = summary(view, names, promises) + unknown.map((what) => ` (This report has no ${what}.)`).join("");
  byId("clear").hidden = !Object.values(state).some(Boolean);
}

/** Each change is a step for Back, but a run of keystrokes is one. */
function go(address, isTyping = false) {
  const step = isTyping && history.state?.isTyping ? "replaceState" : "pushState";
  history[step]({ isTyping }, "", address);
  draw();
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  const state = { ...readState().state, [target.name]: target.value };
  const isAboutBackends = ["backend", "versus"].includes(target.name);
  if (target.name === "versus" && !target.value && state.show === "differences") state.show = "";
  go(addressOf({ ...state, promise: isAboutBackends ? state.promise : "" }), target.name === "q");
});
document.addEventListener("click", (event) => {
  const anchor = event.target.closest("a[href^='?']");
  const row = event.target.closest("button")?.closest("[data-key]");
  if (anchor && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(anchor.getAttribute("href"));
    form.scrollIntoView();
  } else if (row) {
    const { key } = row.dataset;
    const wasOpen = row.querySelector("th button").getAttribute("aria-expanded") === "true";
    history.replaceState({ toggled: { ...history.state?.toggled, [key]: !wasOpen } }, "");
    draw();
    document.querySelector(`[data-key="${CSS.escape(key)}"] button`).focus({ preventScroll: true });
  }
});
addEventListener("popstate", draw);

// As part of the site, the page follows the theme that the reader chose there.
if (byId("trail")) document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "auto";
byId("scores").open = location.search.length < 2 && matchMedia("(min-width: 44rem)").matches;
draw();
