// The ids of the chosen papers, which all tabs share.
import library from "../library.js";
import { call, keep, recall } from "./calls.js";
import { complain } from "./dock.js";

export let chosen = new Set();
let build; // under which the ids were last known to be right

function read() {
  const kept = recall("chosen");
  chosen = new Set(kept.ids);
  build = chosen.size ? kept.build : library.build;
  document.dispatchEvent(new Event("choice-changed"));
}

function save(ids) {
  try {
    keep("chosen", { build, ids: [...ids] });
  } catch {
    complain(new Error("The browser has no room for so many chosen papers. Choose fewer, or use `kg papers`."));
  }
  read();
}

export function choose(ids, isChosen = true) {
  const changed = new Set(chosen);
  for (const id of ids) isChosen ? changed.add(id) : changed.delete(id);
  if (build !== library.build) build = null; // the ids are now of two builds
  save(changed);
}

/** Give the server the choice, and take its word on papers that were merged or removed. Returns `{name, ids}`. */
export async function handOver() {
  const sent = new Set(chosen);
  const answer = await call("choice", { ids: [...sent] });
  build = library.build;
  const present = new Set(answer.ids);
  const kept = [...chosen].filter((id) => present.has(id) || !sent.has(id));
  save([...kept, ...answer.ids.filter((id) => !sent.has(id))]);
  return answer;
}

read();
if (build !== library.build) handOver().catch(complain);
addEventListener("storage", read);
addEventListener("pageshow", (event) => event.persisted && read());
document.addEventListener("choose-papers", (event) => choose(event.detail));
