"use strict";
// Which promises a state of the controls lists, and the verdicts on them.
const data = JSON.parse(document.getElementById("data").textContent);
const HOLDS = ["pass", "xpass"];
const BROKEN = ["fail", "error", "crash", "timeout", "xfail"];
// For each choice under "Show" that lists cases, their statuses. The others go by verdict.
const STATUSES = { wrong: BROKEN, failing: [...BROKEN, "unsupported"], unsupported: ["unsupported"] };

for (const topic of data.topics) {
  for (const entry of topic.entries) {
    for (const promise of entry.promises) {
      promise.id = `${entry.name}::${promise.key}`;
      promise.situation = promise.key.split("@")[1];
      promise.sentence = data.sentences[promise.text];
      promise.words = `${topic.name} ${topic.title} ${promise.id} ${promise.sentence.join("")}`.toLowerCase();
    }
  }
}

/** One word for several cases, as `verdict` in saved.py gives it. */
function verdict(statuses) {
  const found = statuses.filter((status) => status !== "skipped");
  if (found.some((status) => BROKEN.includes(status))) return "wrong";
  const held = found.filter((status) => HOLDS.includes(status)).length;
  if (held) return held === found.length ? "pass" : "partial";
  return found.includes("unsupported") ? "unsupported" : "untested";
}

class View {
  constructor(state) {
    this.state = state;
    this.chosen = data.labels.indexOf(state.backend);
    const pair = [this.chosen, data.labels.indexOf(state.versus)].filter((column) => column >= 0);
    this.columns = this.chosen < 0 ? data.labels.map((_, column) => column) : pair;
    // "Show" asks about the chosen backend, or else about any.
    this.judged = this.chosen < 0 ? this.columns : [this.chosen];
    const query = state.q.toLowerCase().replace(/\btd\./g, "tensordictbase.").replace(/\btensordict\./g, "");
    this.words = query.split(/\s+/).filter(Boolean);
    this.isNarrowed = Boolean(this.words.length || state.show || state.topic || state.promise);
  }

  /** A chosen backend is held to the profiles of its own edition. */
  profileOf(promise) {
    return promise.profiles?.[this.chosen] ?? promise.profile;
  }

  inScope(promise) {
    const { profile, kind } = this.state;
    if (promise.situation && this.columns.every((column) => !this.cases(promise, column).length)) return false;
    return (!profile || this.profileOf(promise) === profile) && (!kind || promise.kinds.includes(kind));
  }

  /** The cases of a promise on one backend. A crossed case counts only where its call was tried. */
  cases(promise, column) {
    return promise.cells[column]
      .map((cell, position) => ({ outcome: data.outcomes[cell], kind: promise.kinds[position] }))
      .filter(({ kind }) => !this.state.kind || kind === this.state.kind)
      .filter(({ outcome }) => !promise.situation || !["not run", "unsupported"].includes(outcome.status));
  }

  statuses(promises, column) {
    return promises.flatMap((promise) => this.cases(promise, column).map(({ outcome }) => outcome.status));
  }

  verdicts(promises, columns = this.columns) {
    return columns.map((column) => verdict(this.statuses(promises, column)));
  }

  /** How many cases of these promises "Show" asks for, if it asks for cases. */
  counted(promises) {
    const wanted = STATUSES[this.state.show];
    return wanted && this.judged.flatMap((column) => this.statuses(promises, column)).filter((s) => wanted.includes(s)).length;
  }

  lists(promise) {
    const { show, promise: only } = this.state;
    if ((only && promise.id !== only) || !this.words.every((word) => promise.words.includes(word))) return false;
    if (show in STATUSES) return this.counted([promise]) > 0;
    if (show === "differences") return new Set(this.verdicts([promise]).filter((word) => word !== "untested")).size > 1;
    return !show || this.verdicts([promise], this.judged).includes(show);
  }

  /** The topics, names and promises to list. A name's verdicts cover all its promises in scope. */
  tree() {
    const listed = (entry) => {
      const scope = entry.promises.filter((promise) => this.inScope(promise));
      const promises = scope.filter((promise) => this.lists(promise));
      return promises.length ? [{ entry, promises, of: scope.length, verdicts: this.verdicts(scope) }] : [];
    };
    return data.topics
      .filter((topic) => !this.state.topic || topic.name === this.state.topic)
      .map((topic) => ({ topic, names: topic.entries.flatMap(listed) }))
      .filter(({ names }) => names.length);
  }
}
