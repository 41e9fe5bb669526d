"use strict";

/** A new element. Strings among the children become text, never markup; empty ones are left out. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** The address of a page, from the site's root. */
function fromRoot(page) {
  return (document.body.dataset.root ?? "") + page;
}

const loadedScripts = {};

/** Run a script of the site, once. A page opened from a disk may not fetch data in any other way. */
function loadScript(page) {
  return (loadedScripts[page] ??= new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${page} cannot be read.`));
    document.head.append(element("script", { src: fromRoot(page), onload, onerror }));
  }));
}

const STROKED = { ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ð: "d", þ: "th", ß: "ss", ς: "σ" };

/** The same spelling as the index has: lower-case words without accents. */
function fold(text) {
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  return plain.replace(/./g, (letter) => STROKED[letter] ?? letter).replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

/** What a folded text must hold to match. A typed word starts a word, but in a script without spaces stands anywhere. */
function searchWords(query) {
  return fold(query).split(" ").filter(Boolean).map((word) => (/^[ -~]+$/.test(word) ? ` ${word}` : word));
}

function focusOnSlash(input) {
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, textarea")) return;
    event.preventDefault();
    input.focus();
  });
}
