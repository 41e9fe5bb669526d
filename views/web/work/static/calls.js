// Asking the server.
import library from "../library.js";

/** What the browser keeps under `name`, unless that is from another library that was served on this port. */
export function recall(name) {
  const kept = JSON.parse(localStorage.getItem(name));
  return kept?.library === library.id ? kept : {};
}

export function keep(name, values) {
  localStorage.setItem(name, JSON.stringify({ library: library.id, ...values }));
}

// The key for writing arrives in a cookie. Other ports get cookies too, so it moves to this origin's own storage.
const COOKIE = `kg-key-${location.port || 80}`;
const arrived = document.cookie.split("; ").find((cookie) => cookie.startsWith(`${COOKIE}=`));
if (arrived) {
  keep("writer", { key: arrived.split("=")[1] });
  document.cookie = `${COOKIE}=; path=/; max-age=0`;
}

/** The response, or an error whose message is for the user. With `body` it is a POST. */
export async function request(path, body) {
  const headers = { Accept: "application/json", "Content-Type": "application/json", "KG-Key": recall("writer").key ?? "" };
  // Under the pages' own policy, a browser may send `Origin: null`.
  const posted = body && { method: "POST", body: JSON.stringify(body), referrerPolicy: "same-origin" };
  const response = await fetch(path, { headers, ...posted }).catch(() => {
    throw new Error("The explorer does not answer. Is `kg serve` still running?");
  });
  if (response.ok) return response;
  if (response.status === 401) throw new Error("`kg serve` has been started anew. Open the address that it printed.");
  const { detail } = await response.json().catch(() => ({ detail: "The explorer failed. Its terminal says why." }));
  throw new Error(Array.isArray(detail) ? detail.map(({ loc, msg }) => `${loc.at(-1)}: ${msg}`).join(" ") : detail);
}

export async function call(name, body) {
  return (await request(`/api/${name}`, body)).json();
}
