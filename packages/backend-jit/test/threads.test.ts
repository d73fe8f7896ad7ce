import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { loadModel } from "@sardonyx/core";
import { digitsModel } from "@sardonyx/digits";
import { hasChromium, openModule } from "@sardonyx/test-browser";
import { afterEach, describe, expect, test, vi } from "vitest";
import { classifyMany } from "./pages/threads.ts";
import { convolution, expectClose, expectLikeReference, FINE_JIT, JIT, sketchModel } from "./support.ts";

const PAGE = new URL("pages/threads.ts", import.meta.url);
const hasCores = availableParallelism() > 1;
const small = sketchModel((s) => ({ y: convolution(s, s.input("float32", [1, 8, 12, 12]), 8) }));

function expectSame({ probabilities }, alone) {
  const errors = probabilities.map((value, i) => Math.abs(value - alone.probabilities[i]));
  expect(Math.max(...errors)).toBeLessThan(1e-5);
}

test.runIf(hasCores)("two threads give what one gives", async () => {
  const [one, two] = [await classifyMany(1, JIT), await classifyMany(2, JIT)];
  expect([one.isShared, two.isShared]).toEqual([false, true]);
  expectSame(two, one);
});

test("a small model starts no thread", async () => {
  const model = await expectLikeReference(small, { config: { threads: 2 } });
  expect(model.getBuffer("input0").buffer).toBeInstanceOf(ArrayBuffer);
});

test("many runs in a row lose no band", async () => {
  const model = await expectLikeReference(small, { backend: FINE_JIT, config: { threads: 3 } });
  const feeds = [small.drawFeeds(), small.drawFeeds()];
  const expected = [await model.infer(feeds[0]), await model.infer(feeds[1])].map(({ y }) => y.data.join());
  for (let run = 0; run < 500; run++) expect((await model.infer(feeds[run % 2])).y.data.join()).toBe(expected[run % 2]);
  await model.dispose();
});

describe("where little shared memory can be reserved", () => {
  const options = { backend: FINE_JIT, config: { threads: 2 } };
  const reasons = (model) => model.placement.map(({ reason }) => reason ?? "").join();
  afterEach(() => vi.restoreAllMocks());

  function allowPages(most) {
    const { Memory } = WebAssembly;
    vi.spyOn(WebAssembly, "Memory").mockImplementation(function memory(descriptor) {
      if (descriptor.shared && descriptor.maximum > most) throw new RangeError("Out of memory");
      return new Memory(descriptor);
    });
  }

  test("a model asks only for what it needs", async () => {
    allowPages(2);
    const model = await expectLikeReference(small, options);
    expect(model.getBuffer("input0").buffer).toBeInstanceOf(SharedArrayBuffer);
    await model.dispose();
  });

  test("a model that gets none runs on one thread, and says why", async () => {
    allowPages(0);
    expect(reasons(await expectLikeReference(small, options))).toMatch(/one thread.*shared memory.*Out of memory/);
  });

  test("a shape that outgrows it runs on one thread, and the others stay right", async () => {
    allowPages(64);
    const [model, alone] = await Promise.all([options, { backend: JIT }].map((each) => loadModel(digitsModel, each)));
    for (const size of [2, 1500, 3, 2]) {
      const image = Float32Array.from({ length: size * 784 }, (_, i) => (i % 11) / 11);
      expectClose(await model.infer({ image }), await alone.infer({ image }));
      if (size === 1500) expect(reasons(model)).toMatch(/one thread/);
    }
    await model.dispose();
  });
});

test("idle threads do not keep Node alive", () => {
  const program = `
    await import("@sardonyx/backend-${JIT}");
    const { loadModel } = await import("@sardonyx/core");
    const { digitsModel } = await import("@sardonyx/digits");
    const model = await loadModel(digitsModel, { backend: "${JIT}", config: { threads: 2 }, dims: { batch: 512 } });
    await model.infer({ image: new Float32Array(512 * 784) });
    console.log("ran");`;
  const args = [...process.execArgv, "--input-type=module", "-e", program];
  const options = {
    cwd: new URL(`../../backend-${JIT}`, import.meta.url),
    timeout: 120_000,
    encoding: "utf8",
  } as const;
  expect(execFileSync(process.execPath, args, options)).toBe("ran\n");
});

describe.runIf(hasChromium && hasCores && JIT === "jit")("in Chromium", () => {
  test.each([true, false])("a page that is isolated (%s) has threads, or says why not", async (isolated) => {
    const browser = await openModule(PAGE, { isolated });
    try {
      const two = await browser.call("classifyMany", 2);
      expectSame(two, await classifyMany(1));
      expect([two.isShared, /not cross-origin isolated/.test(two.reasons)]).toEqual([isolated, !isolated]);
    } finally {
      await browser.close();
    }
  });
});
