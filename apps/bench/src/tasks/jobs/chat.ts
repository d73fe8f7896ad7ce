import { type Answer, excerpt, lastScores, likeliest, type Prepare } from "../job.ts";
import { floats, integers } from "../session.ts";

const SHORT_TOKENS = 100;
const LONG_CACHE = 2000;

/**
 * A greedy chat feeds back its own choices, and answers with them. Quantized kernels round differently, and would soon
 * choose differently, so a scripted one is fed a fixed text and answers with its scores.
 */
export function chat(kind: "greedy" | "scripted"): Prepare {
  return ({ inputs, long }) => {
    const { turns } = inputs as { turns: number[][] };
    const script = turns.flat();
    // Each turn's prompt, and the size of the cache at which its reply ends.
    const plan = long
      ? turns.map((prompt, i) => ({ prompt, until: Math.round((LONG_CACHE * (i + 1)) / turns.length) }))
      : [{ prompt: turns[0], until: turns[0].length + SHORT_TOKENS - 1 }];
    return async (open, done) => {
      const session = await open({ file: "model.onnx", outputs: () => ["logits"], cache: "*" });
      const takesPositions = session.inputs.some(({ name }) => name === "position_ids");
      const answer: Answer = [];
      let cache = 0;
      let pending: number[] = [];
      for (const { prompt, until } of plan) {
        pending.push(...prompt);
        while (cache < until) {
          const total = cache + pending.length;
          const positions = pending.map((_, i) => cache + i);
          const { logits } = await session.run({
            input_ids: integers([1, pending.length], pending),
            attention_mask: { dtype: "int64", dims: [1, total], data: new BigInt64Array(total).fill(1n) },
            ...(takesPositions && { position_ids: integers([1, pending.length], positions) }),
          });
          const scores = lastScores(logits);
          const token = likeliest(scores);
          done({ units: 1, cache: pending.length === 1 ? cache : undefined });
          answer.push(kind === "greedy" ? Float32Array.of(token) : excerpt(floats([scores.length], scores)));
          pending = [kind === "greedy" ? token : script[total % script.length]];
          cache = total;
        }
      }
      return answer;
    };
  };
}
