// Screening by key or button.
import { call } from "./calls.js";
import { patiently } from "./dock.js";
import { showProgress } from "./screen_progress.js";
import { tellOtherTabs } from "./tags.js";

// A paper must have been in view, with no key pressed, for this many milliseconds before it can be decided.
const GLANCE = 400;
const card = document.querySelector(".candidate");
const buttons = [...card.querySelectorAll(".verdicts button")];
const fault = card.querySelector(".fault");
sessionStorage.screening ??= crypto.randomUUID();
let turn = {};
let isBusy = false;
let glancing;

function allow(isReady) {
  for (const button of buttons) {
    button.ariaDisabled = String(!(isReady && (button.value === "undo" ? turn.can_undo : turn.paper)));
  }
}

function glance() {
  allow(false);
  clearTimeout(glancing);
  glancing = setTimeout(() => {
    glancing = null;
    allow(!isBusy);
  }, GLANCE);
}

function described({ paper, progress }) {
  const line = (className, text) => element("p", { className, dir: "auto" }, text);
  if (!paper) return [line("prose", progress.papers ? "No paper is left for this session." : "There is no paper to screen.")];
  return [
    element("h2", { dir: "auto" }, element("a", { href: paper.page }, paper.title)),
    line("muted", paper.byline),
    ...(paper.is_conflicting ? [line("fault", "Its records are both included and excluded. Decide it anew.")] : []),
    line("prose", paper.abstract || `No abstract. ${paper.gist ?? ""}`),
    line("why", paper.why),
  ];
}

async function step(action) {
  isBusy = true;
  allow(false);
  try {
    turn = await patiently(call(`screen${location.search}`, { session: sessionStorage.screening, action, id: turn.paper?.id }));
    fault.textContent = "";
    card.querySelector(".outcome").textContent = turn.outcome;
    card.querySelector("article").replaceChildren(...described(turn));
    showProgress(turn.progress);
    if (card.getBoundingClientRect().top < 0) card.scrollIntoView();
    if (action !== "show") tellOtherTabs();
  } catch (error) {
    fault.textContent = error.message;
    if (!turn.progress) card.querySelector("article").replaceChildren();
  }
  isBusy = false;
  glance();
}

function press(button) {
  if (button.ariaDisabled === "false") step(button.value);
  else if (glancing) glance();
}

for (const button of buttons) button.onclick = () => press(button);

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, select")) return;
  const button = buttons.find(({ value }) => value[0] === event.key.toLowerCase());
  if (button || (event.repeat && event.key === "Enter")) event.preventDefault(); // a held Enter clicks again and again
  if (button && !event.repeat) press(button);
});

addEventListener("pageshow", (event) => event.persisted && step("show"));
step("show");
