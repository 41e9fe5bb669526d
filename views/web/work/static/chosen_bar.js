// What can be done with the chosen papers.
import { request } from "./calls.js";
import { choose, chosen, handOver } from "./choice.js";
import { counted, dock, handler, patiently, say } from "./dock.js";
import { changeTags } from "./tags.js";

const bar = dock.querySelector(".chosen");
const control = (name) => bar.querySelector(`[name=${name}]`);
const goTo = (folder) => handler(async () => location.assign(`/${folder}/${(await handOver()).name}.html`));

function count() {
  bar.hidden = !chosen.size;
  bar.querySelector("b").textContent = `${chosen.size.toLocaleString("en")} chosen`;
}

async function fileOf(name, format) {
  const response = await request(`/chosen/${name}/${format}`);
  return [await response.blob(), response.headers.get("Content-Disposition").split('"')[1]];
}

control("review").onclick = goTo("chosen");
control("like").onclick = goTo("like");
control("like").addEventListener("click", () => say("Comparing each chosen paper with the library…"));
control("actions").onclick = ({ target }) => (target.ariaExpanded = String(target.ariaExpanded !== "true"));

control("clear").onclick = () => {
  const cleared = [...chosen];
  const onclick = () => {
    say();
    choose(cleared);
  };
  const undo = element("button", { className: "plain", onclick }, "Undo");
  choose(cleared, false);
  say("No paper is chosen now. ", undo);
  undo.focus();
};

control("tagging").onsubmit = handler(async ({ submitter }) => {
  const tag = control("tag").value.trim();
  const papers = counted(await changeTags((await handOver()).ids, { [submitter.value]: [tag] }), "paper");
  say(submitter.value === "add" ? `Gave “${tag}” to ${papers}.` : `Took “${tag}” from ${papers}.`);
});

control("download").onsubmit = handler(async () => {
  const { name, ids } = await handOver();
  const papers = counted(ids.length, "paper");
  const slow = `Writing the file of ${papers}. Stay on this page until it is ready.`;
  const [content, download] = await patiently(fileOf(name, control("format").value), slow);
  element("a", { href: URL.createObjectURL(content), download }).click();
  say(`${download} has ${papers}.`);
});

count();
document.addEventListener("choice-changed", count);
