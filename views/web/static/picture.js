"use strict";

/** The map of the explorer or of a site shows the filters of its address, and what is searched for. */
async function openMap(viewer) {
  document.addEventListener("search-chosen", (event) => {
    const { kind, id, query } = event.detail;
    if (!query?.trim() && kind !== "paper" && kind !== "topic") return;
    event.preventDefault();
    viewer.bookmark.visit(kind ?? "search", id ?? query);
    setTimeout(() => viewer.focus()); // once the search box has let go
  });
  // Other filters keep the view and the colours.
  const form = document.querySelector("form.narrow");
  form?.addEventListener("submit", () => (form.action = `index.html${location.hash}`));
  form?.addEventListener("click", ({ target }) => target.closest("a") && (target.closest("a").hash = location.hash));
  const problem = form?.querySelector(".problem");
  if (problem?.textContent === "") await viewer.holdings.narrow().catch((error) => (problem.textContent = error.message));
}

/** A single file has no other pages, so its search shows in the picture as one types. */
function searchWithin(viewer, form) {
  const input = form.querySelector("input");
  input.value = viewer.scene.group?.kind === "search" ? viewer.scene.group.value : "";
  input.oninput = async () => {
    const query = input.value.trim();
    viewer.scene.view.fit();
    viewer.pick(query ? groupOf(viewer.scene, "search", query, await viewer.holdings.search(query)) : null);
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const [best] = await viewer.holdings.search(input.value);
    if (best === undefined) return;
    viewer.scene.selected = viewer.scene.byId.get(best);
    viewer.focus();
    viewer.arrive();
  };
  focusOnSlash(input);
}

document.querySelectorAll("figure.picture").forEach(async (figure) => {
  const [viewer, finder] = [new Viewer(figure), document.querySelector("form.finder")];
  // The map needs search.js, which runs after this script.
  await new Promise((ready) => document.addEventListener("DOMContentLoaded", ready));
  if (figure.classList.contains("library")) await openMap(viewer);
  await viewer.bookmark.follow();
  if (finder) searchWithin(viewer, finder);
  viewer.draw();
  figure.dataset.drawn = "";
});
