"use strict";

const IS_PUBLISHED = "published" in document.body.dataset;
const STROKED = { ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ð: "d", þ: "th", ß: "ss", ς: "σ" };

/** The same spelling as the index has: lower-case words without accents. */
function fold(text) {
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  return plain.replace(/./g, (letter) => STROKED[letter] ?? letter).replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

let indexLoaded;
function siteIndex() {
  indexLoaded ??= new Promise((onload, onerror) =>
    document.head.append(element("script", { src: fromRoot("static/index.js"), onload, onerror })),
  );
  return indexLoaded.then(() => window.searchIndex);
}

/** A site has no server, so it ranks here as lookup.py does there. */
async function suggestions(query, count) {
  if (!IS_PUBLISHED) {
    const response = await fetch(fromRoot(`api/suggest?${new URLSearchParams({ q: query, k: count })}`));
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  }
  const phrase = ` ${fold(query)}`;
  const words = phrase.split(" ").filter(Boolean).map((word) => (/^[ -~]+$/.test(word) ? ` ${word}` : word));
  const holdsAll = (text) => words.length > 0 && words.every((word) => text.includes(word));
  const fit = ({ name }) => holdsAll(name) + name.includes(phrase) + (name === phrase);
  const found = (await siteIndex()).filter((entry) => holdsAll(entry.about)).map((entry) => [fit(entry), entry]);
  return found.sort((a, b) => b[0] - a[0]).slice(0, count).map(([, entry]) => entry);
}

/** A page that can show the choice itself, as the map can, cancels `search-chosen`, and so stays open. */
function offer(event, detail) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return; // asks for another tab
  if (document.dispatchEvent(new CustomEvent("search-chosen", { detail, cancelable: true }))) return;
  event.preventDefault();
  document.querySelector(".search input").blur();
}

async function results(query, count, properties = () => ({})) {
  const message = (text) => [element("p", { className: "muted" }, text)];
  const link = ({ kind, id, title, detail, page }, at) =>
    element(
      "a",
      { className: "found", href: fromRoot(page), onclick: (event) => offer(event, { kind, id, title }), ...properties(at) },
      element("span", { dir: "auto" }, title),
      element("small", {}, element("b", {}, kind), detail),
    );
  try {
    const found = await suggestions(query, count);
    return found.length ? found.map(link) : message(IS_PUBLISHED ? "Nothing matches." : "Press Enter to search the full text.");
  } catch {
    return message("Search cannot be reached.");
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
    const options = query.trim() ? await results(query, 8, (at) => ({ id: `option-${at}`, role: "option", tabIndex: -1 })) : [];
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
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, textarea")) return;
    event.preventDefault();
    input.focus();
  });
}

async function showResults(input, section) {
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  document.getElementById("query").textContent = input.value;
  section.replaceChildren(...(await results(input.value, 200)));
}

const searchBox = document.querySelector(".search input");
suggestWhileTyping(searchBox, document.getElementById("suggestions"));
if (document.getElementById("results")) showResults(searchBox, document.getElementById("results"));
