"use strict";

const IS_PUBLISHED = "published" in document.body.dataset;
const SUGGESTED = 8;
const SITE_RESULTS = 200;

/** How well each entry of a site's index fits, or -1. A site has no server, so it ranks as suggestions.py does there. */
function fitting(query) {
  const start = query.toLowerCase().replaceAll("%2f", "/").match(/(?<![\w.])10\.\d{4,}\S*/)?.[0];
  if (start) {
    const whole = start.replace(/(?:[?&]\w+=.*|\.pdf|\/(?:full|abstract|e?pdf|meta))?[.,;:/]*$/, "");
    return ({ doi }) => (doi === whole ? 1 : doi?.startsWith(start) ? 0 : -1);
  }
  const phrase = ` ${fold(query)}`;
  const words = searchWords(query);
  const holdsAll = (text) => words.length > 0 && words.every((word) => text.includes(word));
  return ({ name, about }) => (holdsAll(about) ? holdsAll(name) + name.includes(phrase) + (name === phrase) : -1);
}

/** The best entries, and how many there are. */
async function bestEntries(query, count) {
  if (!IS_PUBLISHED) {
    const response = await fetch(fromRoot(`api/suggest?${new URLSearchParams({ q: query.slice(0, 2000), k: count })}`));
    if (!response.ok) throw new Error(response.statusText);
    return [await response.json(), Number(response.headers.get("X-Total-Count"))];
  }
  await loadScript("static/index.js");
  const fit = fitting(query);
  const found = window.searchIndex.map((entry) => [fit(entry), entry]).filter(([each]) => each >= 0);
  return [found.sort((a, b) => b[0] - a[0]).slice(0, count).map(([, entry]) => entry), found.length];
}

async function suggestions(query, count) {
  return (await bestEntries(query, count))[0];
}

/** Marks where the typed words stand in an element's text, whatever its case and accents. */
function markWords(holder, query) {
  const letters = holder.textContent.match(/\P{M}\p{M}*/gu) ?? [];
  const pieces = letters.map((letter) => fold(letter) || " ");
  const folded = ` ${pieces.join("")}`;
  const isMatched = new Uint8Array(folded.length);
  for (const word of searchWords(query)) {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1)) {
      isMatched.fill(1, at + word.startsWith(" "), at + word.length);
    }
  }
  const runs = [];
  let at = 1;
  letters.forEach((letter, each) => {
    if (runs.at(-1)?.isMatched !== isMatched[at]) runs.push({ isMatched: isMatched[at], text: "" });
    runs.at(-1).text += letter;
    at += pieces[each].length;
  });
  holder.replaceChildren(...runs.map(({ isMatched, text }) => (isMatched ? element("mark", {}, text) : text)));
}

function markResults(holder, query) {
  if (!/10\.\d{4}/.test(query)) holder.querySelectorAll(".found span").forEach((text) => markWords(text, query));
}

/** A page that can show the choice itself, as the map can, cancels `search-chosen`, and so stays open. */
function offer(event, detail) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return; // asks for another tab
  if (document.dispatchEvent(new CustomEvent("search-chosen", { detail, cancelable: true }))) return;
  event.preventDefault();
  document.querySelector(".search input").blur();
}

function note(...children) {
  return element("p", { className: "muted" }, ...children);
}

/** Links to the best entries. If there are others, `more` follows their count. */
async function results(query, count, more, properties = () => ({})) {
  const link = ({ kind, id, title, detail, page }, at) =>
    element(
      "a",
      { className: "found", href: fromRoot(page), onclick: (event) => offer(event, { kind, id, title }), ...properties(at) },
      element("span", { dir: "auto" }, title),
      element("small", {}, element("b", {}, kind), element("span", {}, detail)),
    );
  try {
    const [found, total] = await bestEntries(query, count);
    if (!total) return [note(IS_PUBLISHED ? "Nothing matches." : "Press Enter to search the full text.")];
    const links = found.map(link);
    links.forEach((each) => markResults(each, query));
    return total > count ? [...links, note(`${count.toLocaleString("en")} of ${total.toLocaleString("en")}. `, more)] : links;
  } catch {
    return [note("Search cannot be reached.")];
  }
}

function suggestWhileTyping(input, list) {
  let active = -1;
  const activate = (at) => {
    active = at;
    list.querySelectorAll("a").forEach((option, each) => (option.ariaSelected = String(each === at)));
    input.setAttribute("aria-activedescendant", at < 0 ? "" : `option-${at}`);
    list.children[at]?.scrollIntoView({ block: "nearest" });
  };
  const show = (options) => {
    list.replaceChildren(...options);
    list.hidden = !options.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  };
  input.oninput = async () => {
    const query = input.value;
    const asOption = (at) => ({ id: `option-${at}`, role: "option", tabIndex: -1 });
    const options = query.trim() ? await results(query, SUGGESTED, "Press Enter for all.", asOption) : [];
    if (query === input.value && document.activeElement === input) show(options);
  };
  input.onkeydown = (event) => {
    const options = list.querySelectorAll("a");
    if (event.isComposing) return;
    if (event.key === "ArrowDown") activate(Math.min(active + 1, options.length - 1));
    else if (event.key === "ArrowUp") activate(Math.max(active - 1, -1));
    else if (event.key === "Enter" && active >= 0) options[active].click();
    else if (event.key === "Escape" && !list.hidden) show([]);
    else return;
    event.preventDefault();
  };
  input.form.onsubmit = (event) => offer(event, { query: input.value });
  input.onblur = () => show([]);
  list.onmousedown = (event) => event.preventDefault(); // or the list would close before the click
  focusOnSlash(input);
}

/** A site's page of results. */
async function showResults(input, section) {
  const asked = new URLSearchParams(location.search);
  const count = Math.max(SITE_RESULTS, parseInt(asked.get("k")) || 0);
  input.value = asked.get("q") ?? "";
  document.getElementById("query").textContent = input.value;
  const more = element("a", { href: `?${new URLSearchParams({ q: input.value, k: 5 * count })}#result-${count}` }, "Show more");
  section.replaceChildren(...(await results(input.value, count, more, (at) => ({ id: `result-${at}` }))));
  document.getElementById(location.hash.slice(1) || "query")?.scrollIntoView({ block: "nearest" });
}

/** Keeps a form's empty fields out of the address. */
function dropEmptyFields({ formData }) {
  const filled = [...formData].filter(([, value]) => value.trim());
  [...formData.keys()].forEach((name) => formData.delete(name));
  filled.forEach((field) => formData.append(...field));
}

const searchBox = document.querySelector(".search input");
suggestWhileTyping(searchBox, document.getElementById("suggestions"));
if (document.getElementById("results")) showResults(searchBox, document.getElementById("results"));
else markResults(document, searchBox.defaultValue);
document.querySelector("form.narrow")?.addEventListener("formdata", dropEmptyFields);
