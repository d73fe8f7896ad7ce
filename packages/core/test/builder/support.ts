import { loadModel, makeModelData, makeModelDataFromONNX } from "@sardonyx/core";

export const opsOf = (graph) => graph.nodes.map(({ op }) => op);
export const namesOf = (things) => things.map(({ name }) => name);
export const reloaded = async (graph) => (await makeModelDataFromONNX(makeModelData(graph).toONNX())).graph;

/** The outputs of one run after another on `reference`, as plain numbers. */
export async function runs(graph, ...feeds) {
  const model = await loadModel(makeModelData(graph), { backend: "reference" });
  const results = [];
  for (const feed of feeds) {
    const outputs = Object.entries(await model.infer(feed));
    results.push(Object.fromEntries(outputs.map(([name, { data }]) => [name, Array.from(data, Number)])));
  }
  await model.dispose();
  return results;
}

export const run = async (graph, feed = {}) => (await runs(graph, feed))[0];
