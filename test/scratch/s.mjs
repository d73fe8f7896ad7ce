const T = [];
let l = performance.now();
const m = (n) => {
  const t = performance.now();
  T.push(n + " " + (t - l).toFixed(1));
  l = t;
};
const s = await import("sardonyx");
m("import");
await import("sardonyx/jit");
m("jit");
const d = await s.makeModelDataFromONNX("/work/shared/models/mnist/model.onnx");
m("read");
const t = s.makeVariableProfileTable(
  [],
  d.outputs.map((o) => o.name),
  d,
);
m("table");
const model = await s.makeModel(t, d, "jit", {}, { resources: process.argv[2] ? { jitTrace: (x) => m(x) } : {} });
m("build");
await model.run();
m("run");
console.log(T.join(", "));
