const { loadModel } = require("sardonyx");
const { digitsModel, sampleDigit } = require("sardonyx/digits");
const { InferenceSession, Tensor } = require("sardonyx/onnxruntime");

const best = (data) => data.indexOf(Math.max(...data));

test.each([
  ["auto", false],
  ["jit", false],
  ["jit", true],
  ["jit-native", false],
  ["jit-native", true],
  ["reference", false],
  ["cpu-native", false],
])("%s with worker: %s", async (backend, worker) => {
  const model = await loadModel(digitsModel, { backend, worker });
  const { data } = (await model.infer({ image: sampleDigit })).probabilities;
  await model.dispose();
  expect(data).toBeInstanceOf(Float32Array);
  expect(best(data)).toBe(3);
});

test("a session", async () => {
  const session = await InferenceSession.create(digitsModel);
  const { probabilities } = await session.run({ image: new Tensor(sampleDigit.data, sampleDigit.dims) });
  await session.release();
  expect(best(probabilities.data)).toBe(3);
});
