"use strict";

const IS_EXPLORER = "root" in document.body.dataset && !("published" in document.body.dataset);
const MOST_GUESTS = 500;

/** The explorer's answer. A refusal is thrown, with its reason. */
async function askExplorer(path, parameters) {
  const response = await fetch(fromRoot(`api/${path}?${new URLSearchParams(parameters)}`)).catch(() => {
    throw new Error("The explorer cannot be reached. Is `kg serve` still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.detail?.[0]?.msg ?? answer.detail ?? response.statusText);
  return answer;
}

/** `askExplorer` about many items, in parts that keep each address short. */
async function askInParts(path, items, parametersOf) {
  const parts = Array.from({ length: Math.ceil(items.length / 50) }, (_, at) => items.slice(50 * at, 50 * at + 50));
  return (await Promise.all(parts.map((part) => askExplorer(path, part.flatMap(parametersOf))))).flat();
}

/** What can be known of a picture's nodes from the picture itself. */
class Holdings {
  constructor(scene) {
    this.scene = scene;
  }

  /** The ids of the nodes in which each typed word starts a word, those with all in their title first. */
  async search(query) {
    const words = searchWords(query);
    const holdsAll = (text) => words.length > 0 && words.every((word) => text.includes(word));
    this.index ??= this.scene.largestFirst.map(({ id, title, label, byline }) => ({
      id,
      name: ` ${fold(title)}`,
      about: ` ${fold([title, label, byline, id].join(" "))}`,
    }));
    const fit = ({ name }) => holdsAll(name) + (name === ` ${fold(query)}`);
    return this.index.filter(({ about }) => holdsAll(about)).sort((a, b) => fit(b) - fit(a)).map(({ id }) => id);
  }

  /** Put these nodes into the scene, if they can be had. */
  async invite() {}

  /** Whether the ids of a group take in papers that are not drawn. */
  reachesFurther() {
    return false;
  }

  async idsOf() {
    return this.scene.bright.map((node) => node.id).filter(Boolean);
  }

  /** The explorer's links come without their reasons. */
  async explain(links) {
    const bare = links.filter((link) => !link.why && link.relation === "similar");
    const whys = await askInParts("map/whys", bare, ({ source, target }) => [["source", source.id], ["target", target.id]]);
    bare.forEach((link, at) => (link.why = whys[at]));
  }
}

/** Behind the map of the explorer or of a site stands the whole library, of which a large one is drawn only in part. */
class LibraryHoldings extends Holdings {
  /** What the filter `match` finds, or failing that the suggestions. Those come first. */
  async search(query) {
    const asked = [suggestions(query, IS_EXPLORER ? 1000 : Infinity), IS_EXPLORER ? askExplorer("ids", { match: query }) : []];
    const [named, matching] = await Promise.allSettled(asked);
    const papers = (named.value ?? []).filter(({ kind }) => kind === "paper").map(({ id }) => id);
    if (matching.reason && !papers.length) throw matching.reason; // a pasted title need not be a valid query
    const matches = new Set(matching.value);
    const ids = matches.size ? [...new Set([...papers.filter((id) => matches.has(id)), ...matches])] : papers;
    await this.inviteIfFew(ids);
    return ids;
  }

  /** Draw only the papers that pass the filters of the address in full colour. */
  async narrow() {
    const filters = new URLSearchParams(location.search);
    if (![...filters.values()].some(Boolean)) return;
    const ids = await askExplorer("ids", filters);
    this.scene.passing = new Set(ids);
    await this.inviteIfFew(ids);
  }

  async inviteIfFew(ids) {
    if (ids.filter((id) => !this.scene.byId.has(id)).length <= MOST_GUESTS) await this.invite(ids);
  }

  async invite(ids) {
    const { scene } = this;
    const missing = new Set(ids.filter((id) => !scene.byId.has(id)));
    if (!missing.size || !scene.picture.undrawn) return;
    if (!IS_EXPLORER) await loadScript("static/undrawn.js");
    const papers = IS_EXPLORER ? await askInParts("map/undrawn", [...missing], (id) => [["id", id]]) : window.undrawnPapers;
    for (const [node, ties] of papers) if (missing.has(node.id) && !scene.byId.has(node.id)) scene.addGuest(node, ties);
  }

  reachesFurther(group) {
    return this.scene.picture.undrawn > 0 && group?.kind !== "area";
  }

  /** Without a group, all that pass the filters. */
  async idsOf(group) {
    if (!this.reachesFurther(group)) return super.idsOf();
    const ids = group?.topics ? await askExplorer("map/members", group.topics.map(({ id }) => ["topic", id])) : (group?.ids ?? this.scene.passing);
    return [...ids].filter((id) => this.scene.passes({ id }));
  }
}
