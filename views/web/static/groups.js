"use strict";

/**
 * The ways to pick out several nodes. Each makes a group from its `value` in the address, or nothing from a wrong one.
 * A group has a `title`, and `holds` some nodes. If it is made of whole `topics`, those may have papers that are not drawn.
 */
const GROUPS = {
  field({ picture }, value) {
    const key = picture.legend[value - 1];
    const topics = picture.topics.filter((topic) => topic.key === value - 1);
    return key && { title: key.name, topics, holds: (node) => picture.topics[node.topic]?.key === value - 1 };
  },

  topic({ picture }, value) {
    const region = picture.regions.find((each) => picture.topics[each.topic].id === value);
    const topic = picture.topics[region?.topic];
    return region && { title: topic.name, topics: [topic], region, holds: (node) => node.topic === region.topic };
  },

  area(scene, value) {
    const [x1, y1, x2, y2] = value.split(",").map(Number);
    const holds = ({ x, y }) => (x - x1) * (x - x2) <= 0 && (y - y1) * (y - y2) <= 0;
    return Number.isFinite(x1 + y1 + x2 + y2) && { title: "Marked area", corners: [{ x: x1, y: y1 }, { x: x2, y: y2 }], holds };
  },

  /** `ids` are what the search found, best first. */
  search(scene, value, ids) {
    const found = new Set(ids);
    return { title: `“${value}”`, ids, holds: (node) => found.has(node.id) };
  },
};

function groupOf(scene, kind, value, ids) {
  const group = GROUPS[kind](scene, value, ids);
  return group ? { kind, value, ...group } : null;
}
