// Follows the changes that need a new build, on whichever page the user has gone on to.
import library from "../library.js";
import { call } from "./calls.js";
import { complain, dock, say } from "./dock.js";

const PAUSE = 400;
const followed = new Set(library.running.map(({ number }) => number));
let isPolling = false;

/** A page that shows the rebuild itself cancels the event. */
function announce(rebuild) {
  if (!document.dispatchEvent(new CustomEvent("rebuild", { detail: rebuild, cancelable: true }))) return;
  if (rebuild.state === "failed") complain(new Error(rebuild.problem));
  if (rebuild.state === "done") say("The library is rebuilt. ", element("a", { href: `/${rebuild.page}` }, "Open the paper"));
}

async function poll() {
  if (isPolling) return;
  const banner = dock.querySelector(".rebuilding");
  isPolling = true;
  banner.hidden = false;
  try {
    while (followed.size) {
      for (const rebuild of await call("rebuilds")) {
        if (followed.has(rebuild.number)) announce(rebuild);
        if (rebuild.state !== "running") followed.delete(rebuild.number);
      }
      if (followed.size) await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
  } catch (error) {
    complain(error);
  }
  isPolling = false;
  banner.hidden = true;
}

/** Start a change. The event `rebuild` tells how it goes. */
export async function rebuild(name, body) {
  const started = await call(name, body);
  followed.add(started.number);
  announce(started);
  poll();
}

/** Write into the two lines beside a form's buttons. */
export function report(place, fault, ...status) {
  const line = place.querySelector("[role=status]");
  place.querySelector("[role=alert]").textContent = fault;
  if (line.textContent !== status.join("")) line.replaceChildren(...status); // or it would be read aloud again
}

if (followed.size) poll();
