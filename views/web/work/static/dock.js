// The strip at the foot of the window, and its messages.

export const dock = document.getElementById("dock").content.firstElementChild.cloneNode(true);
document.querySelector("main").before(dock); // so that the keyboard reaches it before a long list

const message = dock.querySelector(".message");
const SLOW = 1500;
const SHOWN = 8000;
let fading;

export const WAITING = "Still saving. A change waits while the library is loaded or rebuilt.";

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function show(parts, isFault) {
  clearTimeout(fading);
  message.hidden = !parts.length;
  message.role = isFault ? "alert" : null;
  message.firstElementChild.replaceChildren(...parts);
  dock.querySelector("[aria-live]").textContent = isFault ? "" : message.firstElementChild.textContent;
}

/** Say something for a while. With no parts, it takes the last message away. */
export function say(...parts) {
  show(parts, false);
  fading = setTimeout(() => show([]), SHOWN);
}

/** A failure stays until it is dismissed. */
export function complain(error) {
  show([error.message], true);
}

/** Await `work`, and say `slow` if it takes long. */
export async function patiently(work, slow = WAITING) {
  const timer = setTimeout(() => show([slow]), SLOW);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (message.firstElementChild.textContent === slow) say();
  }
}

/** A handler that runs one at a time, and whose failure the user is told. */
export function handler(work) {
  let isBusy = false;
  return async (event) => {
    event?.preventDefault();
    if (isBusy) return;
    isBusy = true;
    await work(event).catch(complain);
    isBusy = false;
  };
}

message.querySelector("button").onclick = () => say();
