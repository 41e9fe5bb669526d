"use strict";

/** A new element. Strings among the children become text, never markup; empty ones are left out. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** The address of a page, from the site's root. */
function fromRoot(page) {
  return (document.body.dataset.root ?? "") + page;
}
