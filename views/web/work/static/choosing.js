// The checkboxes: one for each listed paper, and one for each list.
import { request } from "./calls.js";
import { choose, chosen } from "./choice.js";
import { handler } from "./dock.js";
import { onListed } from "./listed.js";

const papersOf = new Map(); // by checkbox, a function that gives its ids
const idsIn = (list) => [...list.querySelectorAll("[data-paper]")].map((row) => row.dataset.paper);
let lastClicked;

function tick() {
  for (const [box, papers] of papersOf) {
    if (!box.isConnected) papersOf.delete(box);
    const states = papers().map((id) => chosen.has(id));
    box.checked = states.every(Boolean);
    box.indeterminate = !box.checked && states.some(Boolean);
  }
}

function checkbox(papers, box = element("input", { type: "checkbox", autocomplete: "off" })) {
  papersOf.set(box, papers);
  box.onchange = () => choose(papers(), box.checked);
  return box;
}

/** A click with Shift reaches back to the last one. */
function chooseRange(event, row) {
  const rows = [...document.querySelectorAll("[data-paper]")].filter((each) => each.checkVisibility());
  const [first, last] = [rows.indexOf(lastClicked), rows.indexOf(row)].sort((a, b) => a - b);
  lastClicked = row;
  if (!event.shiftKey || first < 0) return;
  choose(rows.slice(first, last + 1).map((each) => each.dataset.paper), event.target.checked);
}

function adornRow(row) {
  const box = checkbox(() => [row.dataset.paper]);
  box.ariaLabel = `Choose ${(row.querySelector("a") ?? row).textContent}`;
  box.onclick = (event) => chooseRange(event, row);
  row.prepend(element("label", { className: "pick" }, box));
}

function adornList(list) {
  const { allIds, total } = list.closest("[data-all-ids]")?.dataset ?? {};
  if (list.querySelector(":scope > .pick-all") || (idsIn(list).length < 2 && !allIds)) return;
  const onclick = handler(async () => choose(await (await request(allIds)).json()));
  const here = element("label", {}, checkbox(() => idsIn(list)), `Choose these ${idsIn(list).length}`);
  const all = allIds && element("button", { onclick }, `Choose all ${Number(total).toLocaleString("en")}`);
  const first = [...list.children].find((child) => child.matches("h3, [data-paper], :has([data-paper])"));
  first.before(element("p", { className: "pick-all" }, here, all));
}

const tools = document.querySelector("[data-tools]");
if (tools) checkbox(() => [tools.dataset.tools], tools.querySelector("[type=checkbox]"));
onListed((rows) => {
  rows.forEach(adornRow);
  new Set(rows.map((row) => row.closest("details, section"))).forEach((list) => list && adornList(list));
  tick();
});
tick();
document.addEventListener("choice-changed", tick);
