// The search page. This file takes the place of Sphinx's own, and reads Sphinx's index of words
// (searchindex.js), its stemmer (language_data.js) and the API's names (searchnames.js).
"use strict";

const PAGE_SIZE = 20;
const SNIPPET_LENGTH = 220;
// What a query can match, best first. A page is listed once, by its best match.
const SCORE = { name: 1000, spelling: 500, title: 100, heading: 80, nameStart: 70, namePart: 50, parameter: 45, summary: 30, text: 10 };
// Not part of what a page says.
const UNQUOTED = ".no-search, nav, details, pre, svg, script, style, .headerlink, .spec-tag, .sphx-glr-footer";

const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
const lastOf = (path) => path.slice(path.lastIndexOf(".") + 1);
const squeezed = (text) => text.toLowerCase().replace(/[\s_-]/g, "");

class Finder {
  constructor(index, names) {
    this.index = index;
    this.stemmer = new Stemmer();
    this.pages = new Map(index.docnames.map((doc, number) => [doc, { doc, number, title: index.titles[number], headings: [] }]));
    this.numbered = [...this.pages.values()];
    for (const [heading, places] of Object.entries(index.alltitles)) {
      for (const [number, anchor] of places) {
        if (anchor) this.numbered[number].headings.push({ heading, anchor, stems: this.stems(heading) });
      }
    }
    for (const name of names) {
      const page = this.pages.get(name.doc) ?? {};
      // Every name's page has the same few headings.
      this.pages.set(name.doc, Object.assign(page, name, { headings: [], summaryStems: this.stems(name.summary) }));
      page.words = [...new Set(name.paths.map(lastOf))].map((word) => ({ word, lower: word.toLowerCase(), squeezed: squeezed(word) }));
      page.nameStems = this.stems(page.words[0].word.replaceAll("_", " "));
    }
    for (const page of this.pages.values()) page.titleStems = this.stems(page.title);
  }

  stems(text) {
    return wordsOf(text).map((word) => this.stemmer.stemWord(word));
  }

  /** The results, best first. */
  find(text) {
    const query = this.parse(text);
    const found = [];
    for (const page of this.pages.values()) {
      const match = this.asText(page, query);
      const score = Math.max(page.paths ? this.asName(page, query) : 0, match.score);
      if (score) found.push({ page, score, section: match.section, isQuoted: !page.paths || (score === match.score && match.isInText) });
    }
    const size = ({ page }) => page.size ?? 0;
    found.sort((a, b) => b.score - a.score || size(b) - size(a) || a.page.title.localeCompare(b.page.title));
    // Names that are spelled alike are one result. A dozen `forward`s would push each other off the screen.
    const [lead, ...namesakes] = found.filter(({ page, score }) => score >= SCORE.name && page.type !== "chapter");
    if (lead) lead.namesakes = namesakes.map(({ page }) => page);
    return found.filter((each) => !namesakes.includes(each));
  }

  parse(text) {
    const path = text.trim().replace(/\(.*/, "");
    const [word, owner] = path.split(".").reverse();
    const words = wordsOf(text.replace(/\btd\./g, ""));
    const telling = words.filter((each) => !stopwords.has(each));
    const stems = (telling.length ? telling : words).map((each) => this.stemmer.stemWord(each));
    const inPages = stems.map((stem) => this.pagesWith(stem));
    return { whole: text.trim().toLowerCase(), path, lowerPath: path.toLowerCase(), word, lower: word.toLowerCase(), squeezed: squeezed(word), owner, stems, inPages, allStems: this.stems(words.join(" ")) };
  }

  /** The numbers of the pages that have a word or, if none has, a word that starts with it. */
  pagesWith(stem) {
    const tables = [this.index.terms, this.index.titleterms];
    const exact = tables.flatMap((table) => (Object.hasOwn(table, stem) ? table[stem] : []));
    if (exact.length || stem.length < 3) return new Set(exact);
    return new Set(tables.flatMap((table) => Object.keys(table).filter((term) => term.startsWith(stem)).flatMap((term) => table[term])));
  }

  asName(page, query) {
    if (!query.squeezed) return 0;
    // A chapter's title yields only to a name that is spelled just so: `keys`, but not `LOCKING`.
    if (page.type === "chapter" && page.title.toLowerCase() === query.whole) return SCORE.name + (query.owner ? 150 : 10);
    const standing = this.standing(page, query);
    const has = (test) => page.words.some(test);
    if (has(({ lower }) => lower === query.lower)) {
      const isExact = has(({ word }) => word === query.word);
      // A chapter's name is no spelling of the API.
      return page.type === "chapter" ? SCORE.spelling : SCORE.name + 20 * isExact + standing;
    }
    if (has((each) => each.squeezed === query.squeezed)) return SCORE.spelling + standing / 100;
    if (query.lower.length < 3 && query.owner === undefined) return 0;
    if (has((each) => each.lower.startsWith(query.lower))) return SCORE.nameStart + standing / 100;
    if (has((each) => each.lower.includes(query.lower))) return SCORE.namePart + standing / 100;
    return page.params.includes(query.word.replace(/=.*/, "")) ? SCORE.parameter + standing / 100 : 0;
  }

  /** Among names that share a word, how likely this is the one that is meant. */
  standing(page, { path, lowerPath, owner }) {
    const [name] = page.paths;
    const isMethod = name.startsWith("TensorDictBase.");
    if (owner === undefined) return !name.includes(".") ? 4 : isMethod ? 3 : name.startsWith("torch.") ? 2 : 1;
    const paths = page.paths.map((each) => each.toLowerCase());
    if (paths.includes(lowerPath)) return page.paths.includes(path) ? 400 : 300;
    if (paths.some((each) => each.endsWith(`.${lowerPath}`))) return 200;
    if (page.owners.includes(owner)) return 100;
    // An owner that the API does not have, such as `td` or `batch`, is a variable.
    return isMethod ? 50 : name.includes(".") && !name.startsWith("torch.") ? 2 : 1;
  }

  asText(page, { stems, inPages, allStems }) {
    const covers = (found) => stems.every((stem) => found.includes(stem));
    const share = (found) => stems.length / found.length;
    if (!stems.length) return { score: 0 };
    if (covers(page.titleStems)) return { score: SCORE.title + 10 * share(page.titleStems) };
    const [section] = page.headings.filter((each) => covers(each.stems)).sort((a, b) => a.stems.length - b.stems.length);
    if (section) return { score: SCORE.heading + 10 * share(section.stems), section };
    // In "save to disk", one word is a name. In "move to gpu" it is a stop word. The tensordict's own method is the likeliest.
    const isNamed = page.nameStems?.every((stem) => allStems.includes(stem));
    const named = isNamed ? (page.paths[0].startsWith("TensorDictBase.") ? 12 : 6) : 0;
    // "Convert to dict" spells out `to_dict`, whatever other words its page has.
    if (isNamed && page.nameStems.length > 1) return { score: SCORE.summary + named + page.nameStems.length };
    if (page.summary && covers([...page.summaryStems, ...page.nameStems])) return { score: SCORE.summary + named };
    if (!inPages.every((numbers) => numbers.has(page.number))) return { score: 0 };
    // The manual and the tutorials explain, so they come before a name that mentions the words.
    const headed = stems.filter((stem) => page.titleStems.includes(stem) || page.headings.some((each) => each.stems.includes(stem)));
    return { score: SCORE.text + named + 5 * !page.paths + (10 * headed.length) / (stems.length + 1), isInText: true };
  }
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A long name breaks after a dot. */
const breakable = (text) => text.split(/(?<=\.)/).flatMap((part) => [part, element("wbr")]);

/** The paragraph of a page, or of one section, that has most of the query's words. */
async function quotation(url, section, stems, finder) {
  const html = await (await fetch(url)).text();
  const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
  article.querySelectorAll(UNQUOTED).forEach((node) => node.remove());
  const part = (section && article.querySelector(`#${CSS.escape(section.anchor)}`)) || article;
  const proseIn = (node) => [...node.querySelectorAll("p")].map((p) => p.textContent.replace(/\s+/g, " ").trim()).filter((text) => text.includes(" "));
  const texts = proseIn(part).length ? proseIn(part) : proseIn(article);
  const isWanted = (word) => stems.some((stem) => finder.stems(word)[0]?.startsWith(stem));
  const hits = (text) => new Set(finder.stems(text).filter((stem) => stems.includes(stem))).size;
  const best = texts.reduce((one, other) => (hits(other) > hits(one) ? other : one), texts[0] ?? "");
  const parts = best.split(/([\p{L}\p{N}_]+)/u);
  const first = parts.slice(0, Math.max(0, parts.findIndex(isWanted))).join("").length;
  const start = best.length > SNIPPET_LENGTH && first > SNIPPET_LENGTH / 2 ? best.indexOf(" ", first - SNIPPET_LENGTH / 3) + 1 : 0;
  const end = best.indexOf(" ", start + SNIPPET_LENGTH);
  const shown = (start ? "…" : "") + (end < 0 ? best.slice(start) : `${best.slice(start, end)}…`);
  return shown.split(/([\p{L}\p{N}_]+)/u).map((word) => (isWanted(word) ? element("mark", {}, word) : word));
}

function showSearch(finder) {
  const input = element("input", { type: "search", name: "q", id: "search-query", ariaLabel: "Search the site", autocomplete: "off", autocapitalize: "off", spellcheck: false });
  const form = element("form", { className: "search-page", role: "search" }, input);
  const status = element("p", { className: "search-summary", role: "status" });
  const list = element("ul", { className: "search" });
  const more = element("button", { type: "button", className: "search-more" }, "Show more");
  document.getElementById("search-results").append(element("h1", {}, "Search"), form, status, list, more);
  let waiting = [];
  let timer;

  function item({ page, section, isQuoted, namesakes = [] }) {
    const url = `${page.doc}.html`;
    const sort = page.type ?? (page.doc.startsWith("tutorials/") ? "tutorial" : page.doc.includes("/topics/") ? "topic" : "guide");
    const title = section ? `${page.title} › ${section.heading}` : page.title;
    const summary = (page.summary ?? "").split("`").map((part, turn) => (turn % 2 ? element("code", {}, part) : part));
    const context = element("p", { className: "context" }, ...summary);
    const quote = async (stems) => {
      // Pages that are opened as files cannot be fetched. They keep their summaries.
      const parts = isQuoted && location.protocol !== "file:" ? await quotation(url, section, stems, finder).catch(() => []) : [];
      if (parts.some((part) => part instanceof Node) || (parts.length && !page.summary)) context.replaceChildren(...parts);
    };
    const link = element("a", { href: url + (section ? `#${section.anchor}` : "") }, ...breakable(title));
    const node = element("li", {}, link, " ", element("span", { className: "search-sort" }, sort), context);
    const others = namesakes.flatMap((other) => [" ", element("a", { href: `${other.doc}.html`, title: other.summary.replaceAll("`", "") }, ...breakable(other.title))]);
    if (others.length) node.append(element("p", { className: "search-namesakes" }, "Same name:", ...others));
    return { quote, node };
  }

  function showMore() {
    const items = waiting.splice(0, PAGE_SIZE).map(item);
    list.append(...items.map(({ node }) => node));
    more.hidden = !waiting.length;
    list.ariaBusy = "true";
    // Snippets and the URL wait until the reader stops typing.
    timer = setTimeout(async () => {
      history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
      const { stems } = finder.parse(input.value);
      await Promise.all(items.map(({ quote }) => quote(stems)));
      if (items.every(({ node }) => node.isConnected)) list.ariaBusy = "false";
    }, 150);
  }

  function search() {
    clearTimeout(timer);
    waiting = finder.find(input.value);
    const count = waiting.length;
    const none = input.value.trim() ? "No page matches." : "Type a name, such as td.set, or some words.";
    status.textContent = count ? `${count} ${count === 1 ? "result" : "results"}.` : none;
    list.replaceChildren();
    showMore();
  }

  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.addEventListener("input", search);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", showMore);
  if (!input.value) input.focus();
  search();
}

// searchindex.js calls this, after the other scripts have loaded.
const Search = { setIndex: (index) => showSearch(new Finder(index, API_NAMES)) };
