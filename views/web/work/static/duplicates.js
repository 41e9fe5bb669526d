// Deciding pairs of possible duplicates. Several may wait for their turn.
import { rebuild, report } from "./rebuilds.js";

const WORDS = {
  merge: { button: "merge", running: "Merging…", done: "Merged. “Different papers” undoes it. " },
  keep_apart: { button: "keep-apart", running: "Keeping them apart…", done: "Kept apart. " },
};
const pairs = [...document.querySelectorAll(".pair")];

for (const pair of pairs) {
  const { id, other } = pair.dataset;
  for (const button of pair.querySelectorAll("button")) {
    button.onclick = () => {
      if (button.ariaDisabled === "true") return;
      allow(pair, () => false);
      rebuild(button.value, { id, other }).catch((error) => {
        allow(pair, () => true);
        report(pair, error.message);
      });
    };
  }
}

/** A disabled button would lose the keyboard's place. */
function allow(pair, isAllowed) {
  for (const button of pair.querySelectorAll("button")) button.ariaDisabled = String(!isAllowed(button.value));
}

document.addEventListener("rebuild", (event) => {
  const { kind, ids, state, problem, page } = event.detail;
  const pair = pairs.find(({ dataset }) => dataset.id === ids[0] && dataset.other === ids[1]);
  if (!pair) return;
  event.preventDefault();
  const link = state === "done" && kind === "merge" ? [element("a", { href: `/${page}` }, "Open the merged paper")] : [];
  pair.dataset.state = state;
  allow(pair, (button) => state === "failed" || (state === "done" && button !== WORDS[kind].button));
  report(pair, problem, WORDS[kind][state] ?? "", ...link);
});
