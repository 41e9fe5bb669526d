// Tags: beside each listed paper the user's own, and on a paper's page all of them, to add and take off.
import { call } from "./calls.js";
import { complain, counted, dock, handler, patiently } from "./dock.js";
import { onListed } from "./listed.js";

const tools = document.querySelector("[data-tools]");
const otherTabs = new BroadcastChannel("tags");
let latest = 0;

function chip(tag, ...more) {
  const href = `/all/papers.html?${new URLSearchParams({ tag })}`;
  return element("span", { className: ["include", "exclude"].includes(tag) ? `tag ${tag}` : "tag" }, element("a", { href, dir: "auto" }, tag), ...more);
}

function removable(tag) {
  const onclick = handler(async () => {
    await changeTags([tools.dataset.tools], { remove: [tag] });
    tools.querySelector("[name=tag]").focus({ preventScroll: true }); // the button is gone
  });
  return chip(tag, element("button", { onclick, ariaLabel: `Take off ${tag}` }, "×"));
}

function showOnPage(own, all) {
  const keywords = all.filter((tag) => !own.some((each) => each.toLowerCase() === tag.toLowerCase()));
  const details = tools.querySelector(".keywords");
  tools.querySelector(".tags").replaceChildren(...own.map(removable));
  details.hidden = !keywords.length;
  details.firstElementChild.textContent = `${counted(keywords.length, "keyword")} from its sources`;
  details.lastElementChild.replaceChildren(...keywords.map(removable));
}

function showInRow(row, own) {
  row.querySelector(".tags")?.remove();
  const tags = element("span", { className: "tags" }, ...own.map((tag) => chip(tag)));
  if (own.length) (row.querySelector("div") ?? row).append(tags);
}

async function refresh() {
  const rows = [...document.querySelectorAll("[data-paper]")];
  const id = tools?.dataset.tools;
  const ids = [...new Set([...rows.map((row) => row.dataset.paper), id ?? ""])];
  const turn = ++latest;
  const [tags, all] = await Promise.all([call("own-tags", { ids }), id && call(`tags?${new URLSearchParams({ id })}`)]);
  if (turn !== latest) return;
  const ownOf = (paper) => tags.filter(({ ids }) => ids.includes(paper)).map(({ tag }) => tag);
  for (const row of rows) showInRow(row, ownOf(row.dataset.paper));
  if (id) showOnPage(ownOf(id), all);
  document.getElementById("own-tags").replaceChildren(...tags.map(({ tag }) => element("option", { value: tag })));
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
dock.querySelector("[name=tag]").onfocus = refreshOrComplain; // which also fills its suggestions
