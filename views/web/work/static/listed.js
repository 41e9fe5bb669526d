// The papers that the page lists.

/** Call `adorn` with the elements that stand for papers: those here now, and any that a script adds later. */
export function onListed(adorn) {
  const seen = new WeakSet();
  const look = () => {
    const fresh = [...document.querySelectorAll("[data-paper]")].filter((row) => !seen.has(row));
    for (const row of fresh) seen.add(row);
    if (fresh.length) adorn(fresh);
  };
  new MutationObserver(look).observe(document.querySelector("main"), { childList: true, subtree: true });
  look();
}
