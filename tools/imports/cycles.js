/** @typedef {import('./read.js').Import} Import */

/**
 * Short cycles that between them pass through every node that is on one. Each step of a cycle is all its imports.
 * @param {Import[]} imports
 * @param {(file: string) => string} nodeOf
 */
export function cyclesIn(imports, nodeOf) {
  /** @type {Map<string, Map<string, Import[]>>} */
  const graph = new Map();
  for (const found of imports) {
    const [from, to] = [nodeOf(found.from), nodeOf(found.to)];
    if (from === to) continue;
    const steps = graph.get(from) ?? new Map();
    graph.set(from, steps.set(to, [...(steps.get(to) ?? []), found]));
  }
  const cycles = [...graph.keys()].map((start) => shortestCycle(graph, start)).filter((cycle) => cycle.length > 0);
  /** @param {Import[][]} cycle */
  const keyOf = (cycle) => String(cycle.map(([{ from }]) => nodeOf(from)).sort());
  return [...new Map(cycles.map((cycle) => [keyOf(cycle), cycle])).values()];
}

/**
 * @param {Map<string, Map<string, Import[]>>} graph
 * @param {string} start
 */
function shortestCycle(graph, start) {
  /** A map's loop also visits what is added during it, which makes this a breadth-first search. */
  const routes = new Map([[start, /** @type {Import[][]} */ ([])]]);
  for (const [node, route] of routes) {
    for (const [next, step] of graph.get(node) ?? []) {
      if (next === start) return [...route, step];
      if (!routes.has(next)) routes.set(next, [...route, step]);
    }
  }
  return [];
}
