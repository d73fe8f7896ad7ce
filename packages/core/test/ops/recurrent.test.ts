import { describe, expect, it } from "vitest";
import { recurrenceOf } from "../../src/ops/geometry.ts";
import { tensorOf } from "../../src/tensor/index.ts";
import { counting, full, itComputes, itInfers, itRefuses } from "../support/operator-tables.ts";
import { floats, inferOp, open } from "../support/operators.ts";

const _ = undefined;
const column = (...values) => floats([1, values.length, 1], values);
const lengths = (...values) => tensorOf("int32", [values.length], values);
/** With Affine, which by default changes nothing, the answers are plain arithmetic. */
const plain = (count) => ({ hidden_size: 1, activations: new Array(count).fill("Affine") });
/** This RNN appends each input to its state as a decimal digit. */
const digits = (x, directions = 1) => [x, full([directions, 1, 1], 1), full([directions, 1, 1], 10)];
const once = (value) => floats([1, 1, 1, 1], [value]);
const sigmoid = (x) => 1 / (1 + Math.exp(-x));

describe("RNN", () => {
  const three = counting(3, 1, 1);
  itComputes([
    ["runs forward", "RNN", digits(three), plain(1), [floats([3, 1, 1, 1], [1, 12, 123]), column(123)]],
    [
      "runs both ways",
      "RNN",
      digits(three, 2),
      { ...plain(2), direction: "bidirectional" },
      [floats([3, 2, 1, 1], [1, 321, 12, 32, 123, 3]), floats([2, 1, 1], [123, 321])],
    ],
    [
      "reverses each sequence within its length",
      "RNN",
      [...digits(counting(2, 3, 1)), _, lengths(2, 1, 0)],
      { ...plain(1), direction: "reverse" },
      [floats([2, 1, 3, 1], [41, 2, 0, 4, 0, 0]), column(41, 2, 0)],
    ],
    [
      "takes the batch first",
      "RNN",
      [...digits(counting(2, 2, 1), 2), _, _, counting(2, 2, 1)],
      { ...plain(2), direction: "bidirectional", layout: 1 },
      [floats([2, 2, 2, 1], [11, 221, 112, 22, 33, 443, 334, 44]), floats([2, 2, 1], [112, 221, 334, 443])],
    ],
    ["clips before the activation", "RNN", digits(column(5)), { hidden_size: 1, clip: 0.5 }, once(Math.tanh(0.5))],
    ...[
      ["Relu", 0],
      ["Sigmoid", sigmoid(-2)],
      ["Affine", 0.5],
      ["LeakyRelu", -0.5],
      ["ThresholdedRelu", 0],
      ["ScaledTanh", Math.tanh(-2) / 4],
      ["HardSigmoid", 0.5],
      ["Elu", Math.expm1(-2) / 4],
      ["Softsign", -2 / 3],
      ["Softplus", Math.log1p(Math.exp(-2))],
    ].map(([name, value]) => [
      `applies ${name}`,
      "RNN",
      digits(column(-2)),
      { activations: [name], activation_alpha: [0.25], activation_beta: [1] },
      once(value),
    ]),
  ]);
  itRefuses([
    ["a length past the sequence", "RNN", [...digits(three), _, lengths(4)], {}, "IndexOutOfRange", "length 4"],
    ["an unknown activation", "RNN", digits(three), { activations: ["Gelu"] }, "UnsupportedOperatorAttribute", "Gelu"],
    ["an unknown direction", "RNN", digits(three), { direction: "up" }, "UnsupportedOperatorAttribute", "direction"],
    [
      "weights for one of two directions",
      "RNN",
      digits(three),
      { direction: "bidirectional" },
      "DimensionMismatch",
      "expected 2",
    ],
  ]);
});

describe("GRU", () => {
  const inputs = [column(1), column(0.25, 0.5, 1), column(0, 0, 2), floats([1, 6], [0, 0, 0, 0, 0, 6]), _, column(4)];
  itComputes([
    ["resets the state", "GRU", inputs, plain(2), once(0.75 * (1 + 2 * 0.5 * 4 + 6) + 0.25 * 4)],
    [
      "resets the product",
      "GRU",
      inputs,
      { ...plain(2), linear_before_reset: 1 },
      once(0.75 * (1 + 0.5 * (2 * 4 + 6)) + 0.25 * 4),
    ],
  ]);
  itRefuses([["too few activations", "GRU", inputs, plain(1), "UnsupportedOperatorAttribute", "expected 2"]]);
});

describe("LSTM", () => {
  const inputs = [column(1), column(2, 3, 5, 7), column(0, 0, 0, 0), _, _, _, column(10)];
  const results = (hidden, cell) => [once(hidden), column(hidden), column(cell)];
  const cell = sigmoid(5) * 10 + sigmoid(2) * Math.tanh(7);
  itComputes([
    ["has its default activations", "LSTM", inputs, {}, results(sigmoid(3) * Math.tanh(cell), cell)],
    ["orders its gates", "LSTM", inputs, plain(3), results(3 * 64, 5 * 10 + 2 * 7)],
    ["couples two gates", "LSTM", inputs, { ...plain(3), input_forget: 1 }, results(3 * 4, -1 * 10 + 2 * 7)],
    [
      "shows the output gate the new cell",
      "LSTM",
      [...inputs, floats([1, 3], [1, 2, 3])],
      plain(3),
      results((3 + 2 * 434) * 434, 35 * 10 + 12 * 7),
    ],
  ]);
  itInfers([
    [
      "named steps and batch",
      "LSTM",
      [open("float32", ["t", "n", 1]), ...inputs.slice(1, 3)],
      {},
      [
        ["t", 1, "n", 1],
        [1, "n", 1],
        [1, "n", 1],
      ],
    ],
  ]);

  it("gives alphas and betas only to the activations that take them", () => {
    const attributes = { activations: ["sigmoid", "HardSigmoid", "Elu"], activation_alpha: [0.25] };
    expect(recurrenceOf(inferOp("LSTM", inputs, attributes)).passes[0].activations).toEqual([
      { name: "Sigmoid", alpha: 0, beta: 0 },
      { name: "HardSigmoid", alpha: 0.25, beta: 0.5 },
      { name: "Elu", alpha: 1, beta: 0 },
    ]);
  });
});
