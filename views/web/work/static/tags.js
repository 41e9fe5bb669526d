// Tags: beside each listed paper the user's own, and on a paper's page all of them, to add and take off.
import { call } from "./calls.js";
import { complain, counted, handler, patiently } from "./dock.js";
import { onListed } from "./listed.js";

const DECISIONS = ["include", "exclude"];
const tools = document.querySelector("[data-tools]");
const otherTabs = new BroadcastChannel("tags");
let latest = 0;

function chip(tag, ...more) {
  const decision = DECISIONS.find((each) => each === tag.toLowerCase()) ?? "";
  const href = `/all/papers.html?${new URLSearchParams({ tag })}`;
  return element("span", { className: `tag ${decision}` }, element("a", { href, dir: "auto" }, tag), ...more);
}

function removable(tag) {
  const onclick = handler(async () => {
    await changeTags([tools.dataset.tools], { remove: [tag] });
    tools.querySelector("[name=tag]").focus({ preventScroll: true }); // the button is gone
  });
  return chip(tag, element("button", { onclick, ariaLabel: `Take off ${tag}` }, "×"));
}

function showOnPage({ own, keywords }) {
  const details = tools.querySelector(".keywords");
  tools.querySelector(".tags").replaceChildren(...own.map(removable));
  details.hidden = !keywords.length;
  details.firstElementChild.textContent = `${counted(keywords.length, "keyword")} from its sources`;
  details.lastElementChild.replaceChildren(...keywords.map(removable));
}

function showInRow(row, { own }) {
  row.querySelector(".tags")?.remove();
  const tags = element("span", { className: "tags" }, ...own.map((tag) => chip(tag)));
  if (own.length) (row.querySelector("div") ?? row).append(tags);
}

async function refresh() {
  const rows = [...document.querySelectorAll("[data-paper]")];
  const ids = new Set([...rows.map((row) => row.dataset.paper), ...(tools ? [tools.dataset.tools] : [])]);
  const turn = ++latest;
  const found = ids.size ? await call("tags", { ids: [...ids] }) : [];
  if (turn !== latest) return;
  const byId = new Map(found.map((paper) => [paper.id, paper]));
  for (const row of rows) showInRow(row, byId.get(row.dataset.paper) ?? { own: [] });
  if (byId.has(tools?.dataset.tools)) showOnPage(byId.get(tools.dataset.tools));
}

const refreshOrComplain = () => refresh().catch(complain);

export function tellOtherTabs() {
  otherTabs.postMessage("changed");
}

/** The page shows what the server then holds, and never what was only asked for. */
export async function changeTags(ids, change) {
  const { papers } = await patiently(call("tag", { ids, ...change }));
  tellOtherTabs();
  await refresh();
  return papers;
}

async function suggest() {
  const tags = new Set([...(await call("own-tags")).map(({ tag }) => tag), ...DECISIONS]);
  document.getElementById("own-tags").replaceChildren(...[...tags].map((value) => element("option", { value })));
}

if (tools) {
  const form = tools.querySelector("form");
  form.onsubmit = handler(async () => {
    const typed = form.tag.value;
    await changeTags([tools.dataset.tools], { add: [typed] });
    if (form.tag.value === typed) form.reset();
  });
  if (!document.querySelector("[data-paper]")) refreshOrComplain();
}
onListed(refreshOrComplain);
otherTabs.onmessage = refreshOrComplain;
addEventListener("pageshow", (event) => event.persisted && refreshOrComplain());
document.addEventListener("focusin", (event) => event.target.matches("[list=own-tags]") && suggest().catch(complain));
