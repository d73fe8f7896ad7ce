import type { DType, GraphValue } from "@sardonyx/core/kit";
import { balanced, dimsOf, type Generator, type Generators, type Sketch } from "./sketch.ts";

export function dense(s: Sketch, x: GraphValue): GraphValue {
  const depth = dimsOf(x).at(-1) ?? 1;
  return s.op("MatMul", [x, s.operand("float32", [depth, s.random.size()], balanced(depth))]);
}

export function gemm(s: Sketch, a: GraphValue): GraphValue {
  const { random } = s;
  const [transA, transB] = [random.chance(0.25), random.chance()];
  const [rows, depth] = transA ? dimsOf(a).toReversed() : dimsOf(a);
  const columns = random.size(70);
  const b = s.operand("float32", transB ? [columns, depth] : [depth, columns], balanced(depth));
  const c = s.maybe(() => s.operand("float32", random.chance() ? [columns] : random.narrowed([rows, columns])), 0.8);
  const [alpha, beta] = [0, 1].map(() => s.maybe(() => random.pick([-1, 0.5, 2]), 0.3));
  return s.op("Gemm", [a, b, c], { transA, transB, alpha, beta });
}

function matMul(dtypes: readonly DType[], largest: number, batchRank: number): Generator {
  return (s) => {
    const { random } = s;
    const [dtype, batch] = [random.pick(dtypes), random.ints(random.int(0, batchRank), 1, 3)];
    const [rows, depth, columns] = [0, 1, 2].map(() => random.size(largest));
    const a = s.input(dtype, random.chance(0.1) ? [depth] : [...random.narrowed(batch), rows, depth]);
    const b = s.operand(dtype, random.chance(0.1) ? [depth] : [...random.narrowed(batch), depth, columns]);
    return s.op("MatMul", [a, b]);
  };
}

const EQUATIONS = "ij,jk->ik bij,bjk->bik bhid,bhjd->bhij ij->ji ijk->j i,j->ij ij,ij-> bij,jk->bki ij,jk,kl->il ii->i";

function einsum(s: Sketch): GraphValue {
  const equation = s.random.pick(EQUATIONS.split(" "));
  const sizes = new Map([...new Set(equation)].map((letter) => [letter, s.random.size(9)]));
  const terms = equation.split("->")[0].split(",");
  const inputs = terms.map((term) =>
    s.input(
      "float32",
      [...term].map((letter) => sizes.get(letter) ?? 1),
    ),
  );
  return s.op("Einsum", inputs, { equation });
}

function recurrent(op: "RNN" | "GRU" | "LSTM", gates: number): Generator {
  return (s) => {
    const { random } = s;
    const direction = random.pick(["forward", "forward", "reverse", "bidirectional"]);
    const ways = direction === "bidirectional" ? 2 : 1;
    const [steps, batch, width, hidden] = [random.size(7), random.size(3), random.size(17), random.size(17)];
    const state = (): GraphValue | undefined => s.maybe(() => s.input("float32", [ways, batch, hidden], [-1, 1]));
    const inputs = [
      s.input("float32", [steps, batch, width]),
      s.weight("float32", [ways, gates * hidden, width], balanced(width)),
      s.weight("float32", [ways, gates * hidden, hidden], balanced(hidden)),
      s.maybe(() => s.weight("float32", [ways, 2 * gates * hidden], [-0.5, 0.5]), 0.8),
      s.maybe(() => s.input("int32", [batch], [1, steps]), 0.15),
      state(),
      ...(op === "LSTM" ? [state(), s.maybe(() => s.weight("float32", [ways, 3 * hidden], [-0.5, 0.5]), 0.15)] : []),
    ];
    const linear_before_reset = op === "GRU" ? random.chance() : undefined;
    return s.node(op, inputs, { direction, hidden_size: hidden, linear_before_reset }, op === "LSTM" ? 3 : 2).outputs;
  };
}

function attention(s: Sketch): GraphValue {
  const { random } = s;
  s.opset = 23;
  const [batch, groups, queries, keys, depth] = [2, 3, 9, 9, 17].map((most) => random.size(most));
  const q = s.input("float32", [batch, groups * random.int(1, 2), queries, depth]);
  const [k, v] = [0, 1].map(() => s.input("float32", [batch, groups, keys, depth]));
  const mask = s.maybe(() => s.input("float32", [queries, keys]));
  return s.op("Attention", [q, k, v, mask], { is_causal: random.chance(0.3) });
}

export const productGenerators: Generators = {
  MatMul: matMul(["float32"], 70, 0),
  MatMulBatched: matMul(["float32"], 20, 3),
  MatMulTyped: matMul(["int32", "int64", "float64"], 12, 1),
  Gemm: (s) => gemm(s, s.input("float32", [s.random.size(), s.random.size(70)])),
  Einsum: einsum,
  RNN: recurrent("RNN", 1),
  GRU: recurrent("GRU", 3),
  LSTM: recurrent("LSTM", 4),
  Attention: attention,
};
