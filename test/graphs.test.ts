import "@sardonyx/backend-cpu-native";
import "@sardonyx/backend-jit";
import {
  buildGraph,
  loadModel,
  makeModelData,
  makeModelDataFromONNX,
  registerOperator,
  registerPass,
  rewrite,
} from "@sardonyx/core";
import { InferenceSession, Tensor } from "onnxruntime-node";
import { expect, onTestFinished, test } from "vitest";

const wave = (length, seed) => Float32Array.from({ length }, (_, i) => Math.sin(seed + i * i));
const weights = (dims, seed) => ({
  dims,
  data: wave(
    dims.reduce((a, b) => a * b),
    seed,
  ),
});
const near = (values) => Array.from(values, (value) => expect.closeTo(value, 4));
const opsOf = (graph) => graph.nodes.map(({ op }) => op);
const saved = async (graph) => (await makeModelDataFromONNX(makeModelData(graph).toONNX())).graph;

async function load(graph, options = { backend: "reference" }) {
  const model = await loadModel(makeModelData(graph), options);
  onTestFinished(() => model.dispose());
  return model;
}

async function inOnnxruntime(graph, feeds) {
  const session = await InferenceSession.create(makeModelData(graph).toONNX(), { logSeverityLevel: 3 });
  onTestFinished(() => session.release());
  return session.run(feeds);
}

/** Ten classes from a 3 by 4 by 4 image, as a file of an older opset. */
function classifier(seed) {
  const build = (g) => {
    const features = g.relu(g.conv(g.input("image", "float32", [1, 3, 4, 4]), weights([2, 3, 3, 3], seed)));
    return { logits: g.gemm(g.flatten(features), weights([8, 10], seed + 1), wave(10, seed + 2)) };
  };
  return saved(buildGraph(build, { opset: 9 }));
}

/** A controller in the form of ACAS Xu: five readings, an offset, and layers of MatMul, Add and Relu. */
function controller() {
  const build = (g) => {
    let y = g.flatten(g.sub(g.input("input", "float32", [1, 1, 1, 5]), weights([1, 1, 1, 5], 0)));
    for (const seed of [1, 2]) y = g.relu(g.add(g.matMul(y, weights([5, 5], seed)), wave(5, seed)));
    return { advice: g.matMul(y, weights([5, 5], 3)) };
  };
  return saved(buildGraph(build, { opset: 8 }));
}

test("a classifier wrapped in pre- and postprocessing runs in plain onnxruntime", async () => {
  const net = await classifier(1);
  const [mean, std] = [
    [0.4, 0.5, 0.6],
    [0.2, 0.3, 0.4],
  ];
  const graph = buildGraph((g) => {
    const bytes = g.input("bytes", "uint8", [1, "height", "width", 3]);
    const image = g.withNameScope("pre", () => {
      const planes = g.cast(g.transpose(bytes, { perm: [0, 3, 1, 2] }), { to: "float32" });
      const small = g.resize(planes, undefined, undefined, [1, 3, 4, 4], { mode: "linear" });
      return g.div(g.sub(g.divFloat(small, 255), { dims: [3, 1, 1], data: mean }), { dims: [3, 1, 1], data: std });
    });
    const [scores, classes] = g.topK(g.softmax(g.compose(net, { image }).logits), 5);
    return { scores, classes };
  });
  const bytes = Uint8Array.from(wave(8 * 8 * 3, 7), (value) => 128 + 127 * value);
  const { scores, classes } = await inOnnxruntime(graph, { bytes: new Tensor("uint8", bytes, [1, 8, 8, 3]) });

  // Halving with linear interpolation averages each square of four pixels.
  const image = Float32Array.from({ length: 48 }, (_, i) => {
    const [channel, row, column] = [i >> 4, (i >> 2) & 3, i & 3];
    const sum = [0, 1, 8, 9].reduce((total, step) => total + bytes[(16 * row + 2 * column + step) * 3 + channel], 0);
    return (sum / 4 / 255 - mean[channel]) / std[channel];
  });
  const powers = Array.from((await (await load(net)).infer({ image })).logits.data, Math.exp);
  const total = powers.reduce((a, b) => a + b);
  const best = [...powers.keys()].sort((a, b) => powers[b] - powers[a]).slice(0, 5);
  expect(Array.from(classes.data, Number)).toEqual(best);
  expect([...scores.data]).toEqual(near(best.map((i) => powers[i] / total)));
});

test("two classifiers are averaged, each on its own backend", async () => {
  const nets = { jit: await classifier(1), "cpu-native": await classifier(5) };
  const graph = buildGraph((g) => {
    const image = g.input("image", "float32", [1, 3, 4, 4]);
    const votes = Object.entries(nets).map(([name, net]) =>
      g.withDevice(name, () => g.compose(net, { image }, { name }).logits),
    );
    return { logits: g.mean(votes, { name: "reference/mean" }) };
  });
  const model = await load(await saved(graph), { backend: "composite", config: { backends: [{ type: "reference" }] } });
  expect(new Set(model.placement.map(({ node, backend }) => `${node.split("/")[0]} on ${backend}`))).toEqual(
    new Set(["jit on jit", "cpu-native on cpu-native", "reference on reference"]),
  );
  const image = wave(48, 3);
  const [a, b] = await Promise.all(
    Object.values(nets).map(async (net) => (await (await load(net)).infer({ image })).logits.data),
  );
  const expected = near(a.map((value, i) => (value + b[i]) / 2));
  expect([...(await model.infer({ image })).logits.data]).toEqual(expected);
  expect([...(await inOnnxruntime(graph, { image: new Tensor(image, [1, 3, 4, 4]) })).logits.data]).toEqual(expected);
});

test("a verifier's query compares two copies of a network, and adds only linear operators", async () => {
  const net = await controller();
  const encode = { encode: true };
  const graph = buildGraph((g) => {
    const flat = g.input("flat", "float32", [6]);
    const advise = (name, indices) => {
      const readings = g.concat0(
        indices.map((i) => g.gatherInt(flat, i, encode)),
        encode,
      );
      return g.compose(net, { input: g.reshapeTo(readings, [1, 1, 1, 5]) }, { name }).advice;
    };
    return {
      difference: g.add(advise("net1", [0, 1, 2, 3, 4]), g.mulFloat(advise("net2", [5, 1, 2, 3, 4]), -1, encode)),
    };
  });
  const added = graph.nodes.filter(({ name }) => !name.startsWith("net"));
  expect(new Set(added.map(({ op }) => op))).toEqual(new Set(["MatMul", "Add", "Reshape"]));
  const flat = wave(6, 2);
  const model = await load(net);
  const first = (await model.infer({ input: flat.slice(0, 5) })).advice.data;
  const second = (await model.infer({ input: flat.slice(0, 5).with(0, flat[5]) })).advice.data;
  expect(first).not.toEqual(second);
  const { difference } = await inOnnxruntime(graph, { flat: new Tensor(flat, [6]) });
  expect([...difference.data]).toEqual(near(first.map((value, i) => value - second[i])));
});

const runningMean = buildGraph((g) => {
  const x = g.input("x", "float32", [2]);
  const [mean, count] = [g.variable("mean", "float32", [2]), g.variable("count", "float32", [])];
  g.addInitializer(mean, [10, 20]);
  g.addInitializer(count, 1);
  g.assign(count, g.add(count, 1));
  return { average: g.assign(mean, g.add(mean, g.div(g.sub(x, mean), count))) };
});

test.each(["reference", "jit", "cpu-native"])(
  "a running mean keeps its state on %s, also after saving",
  async (backend) => {
    for (const graph of [runningMean, await saved(runningMean)]) {
      const model = await load(graph, { backend });
      const add = async (...x) => [...(await model.infer({ x })).average.data];
      expect(await Promise.all([add(0, 0), add(2, 4), add(8, 0)])).toEqual([
        [5, 10],
        [4, 8],
        [5, 6],
      ]);
      model.reset();
      expect(await add(2, 2)).toEqual([6, 11]);
    }
  },
);

test("in plain onnxruntime a variable is an input and an output", async () => {
  const feeds = {
    x: new Tensor("float32", [2, 4]),
    mean: new Tensor("float32", [5, 10]),
    count: new Tensor("float32", [2], []),
  };
  const { average, count_next } = await inOnnxruntime(runningMean, feeds);
  expect([...average.data, ...count_next.data]).toEqual([4, 8, 3]);
});

test("branches, loops and control dependencies run in plain onnxruntime", async () => {
  const graph = buildGraph((g) => {
    const x = g.input("x", "float32", []);
    const { carried } = g.withNodeDependencies([g.sin(x)], () =>
      g.loop({ count: 3, carried: [x] }, (_, y) => ({
        carried: [
          g.if(
            g.less(y, 5),
            () => g.mul(y, 3),
            () => y,
          ),
        ],
      })),
    );
    return { y: carried[0] };
  });
  expect([...(await inOnnxruntime(graph, { x: new Tensor("float32", [1], []) })).y.data]).toEqual([9]);
});

test("a user's pass replaces every Relu and leaves the original untouched", async () => {
  registerPass({
    name: "Leak",
    run: (graph) =>
      rewrite(graph, (node, g) => (node.is("Relu") ? g.leakyRelu(node.inputs[0], { alpha: 0.5 }) : undefined)),
  });
  const net = await saved(
    buildGraph((g) => ({ y: g.relu(g.sub(g.relu(g.input("x", "float32", [2])), 1)) }), { opset: 9 }),
  );
  const leaky = net.applyPasses(["Leak"]);
  expect([opsOf(leaky), opsOf(net)]).toEqual([
    ["LeakyRelu", "Sub", "LeakyRelu"],
    ["Relu", "Sub", "Relu"],
  ]);
  const answer = async (graph) => [
    ...(await (await load(graph, { backend: "cpu-native" })).infer({ x: [-4, 3] })).y.data,
  ];
  expect([await answer(leaky), await answer(net)]).toEqual([
    [-1.5, 2],
    [0, 2],
  ]);
});

test("a user's operator runs among nodes on cpu-native", async () => {
  registerOperator({
    name: "Reverse",
    domain: "com.example",
    infer: ({ inputs: [x] }) => x,
    kernel: ({ inputs: [x] }) => ({ ...x, data: x.data.toReversed() }),
  });
  const graph = buildGraph((g) => {
    const x = g.input("x", "float32", [3]);
    return { y: g.sub(g.op("com.example.Reverse", [g.mul(x, x)]), x) };
  });
  const model = await load(graph, {
    backend: "composite",
    config: { backends: [{ type: "cpu-native" }, { type: "reference" }] },
  });
  expect(model.placement.map(({ backend }) => backend)).toEqual(["cpu-native", "reference", "cpu-native"]);
  expect([...(await model.infer({ x: [1, 2, 3] })).y.data]).toEqual([8, 2, -2]);
});

test("summaries tap three inner values, and cost nothing unless asked for", async () => {
  const tapped = (asked) =>
    buildGraph((g) => {
      const hidden = g.relu(g.input("x", "float32", [3]));
      const doubled = g.mul(hidden, 2);
      g.addSummary("hidden", hidden);
      g.withNameScope("stats", () => {
        g.addSummary("peak", g.reduceMax(doubled));
        g.addSummary("sum", g.reduceSum(doubled));
      });
      return { y: g.neg(doubled), ...(asked && g.collectAllSummaries()) };
    });
  const outputs = Object.entries(await (await load(tapped(true))).infer({ x: [1, -2, 3] }));
  expect(outputs.slice(1).map(([name, { data }]) => [name, ...data])).toEqual([
    ["hidden", 1, 0, 3],
    ["stats/peak", 6],
    ["stats/sum", 8],
  ]);
  expect(opsOf(tapped(false))).toEqual(["Relu", "Mul", "Neg"]);
  expect((await load(tapped(true), { backend: "reference", outputs: ["y"] })).placement.length).toBe(3);
});
