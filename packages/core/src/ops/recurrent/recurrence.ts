import { quote } from "../../errors/index.ts";
import type { Attributes } from "../../graph/index.ts";
import type { NodeContext } from "../definition.ts";
import { badAttribute } from "../dims.ts";

export type ActivationName =
  | "Relu"
  | "Tanh"
  | "Sigmoid"
  | "Affine"
  | "LeakyRelu"
  | "ThresholdedRelu"
  | "ScaledTanh"
  | "HardSigmoid"
  | "Elu"
  | "Softsign"
  | "Softplus";

/** Each means what the operator of its name does. A parameter that it does not take is 0. */
export interface Activation {
  readonly name: ActivationName;
  readonly alpha: number;
  readonly beta: number;
}

/** One pass over the sequence. Its position in the list is its index on the direction axis of the weights and states. */
export interface RecurrentPass {
  readonly reverse: boolean;
  /** RNN: the state's. GRU: the gates', the candidate's. LSTM: the gates', the candidate's, the cell's on its way out. */
  readonly activations: readonly Activation[];
}

/** The attributes of an RNN, a GRU or an LSTM of any version. */
export interface Recurrence {
  readonly direction: "forward" | "reverse" | "bidirectional";
  readonly passes: readonly RecurrentPass[];
  /** The blocks of rows in W and R. GRU: update, reset, candidate. LSTM: input, output, forget, candidate. */
  readonly gates: number;
  /** Bounds each gate's sum, on both sides, before its activation. It is Infinity when there is no bound. */
  readonly clip: number;
  /** `layout = 1`: the batch is the first axis of X, Y and the states. */
  readonly batchFirst: boolean;
  /** GRU: the reset gate scales the candidate's recurrent product, not the state that goes into it. */
  readonly linearBeforeReset: boolean;
  /** LSTM: the forget gate is 1 less the input gate. */
  readonly inputForget: boolean;
}

/** The defaults of the parameters that each activation takes: alpha, then beta. */
const parameterDefaults: Readonly<Record<ActivationName, readonly number[]>> = {
  Relu: [],
  Tanh: [],
  Sigmoid: [],
  Affine: [1, 0],
  LeakyRelu: [0.01],
  ThresholdedRelu: [1],
  ScaledTanh: [1, 1],
  HardSigmoid: [0.2, 0.5],
  Elu: [1],
  Softsign: [],
  Softplus: [],
};

const cells = {
  RNN: { gates: 1, defaults: ["Tanh"] },
  GRU: { gates: 3, defaults: ["Sigmoid", "Tanh"] },
  LSTM: { gates: 4, defaults: ["Sigmoid", "Tanh", "Tanh"] },
};

/** The lists of alphas and betas have entries only for the activations that take them. */
function parseActivations(attributes: Attributes, names: readonly string[]): Activation[] {
  const known = Object.keys(parameterDefaults) as ActivationName[];
  const unused = ["activation_alpha", "activation_beta"].map((list) => [...attributes.floats(list, [])]);
  return names.map((given) => {
    const name =
      known.find((candidate) => candidate.toLowerCase() === given.toLowerCase()) ??
      badAttribute(`the activation ${quote(given)} is unknown, expected one of ${known.join(", ")}.`);
    const [alpha = 0, beta = 0] = parameterDefaults[name].map((fallback, i) => unused[i].shift() ?? fallback);
    return { name, alpha, beta };
  });
}

export function recurrenceOf({ op, attributes }: Pick<NodeContext, "op" | "attributes">): Recurrence {
  const { gates, defaults } = op === "RNN" || op === "GRU" ? cells[op] : cells.LSTM;
  // The default in the first schema of GRU is misspelt.
  const direction = attributes.has("direction")
    ? attributes.choice("direction", ["forward", "reverse", "bidirectional"])
    : "forward";
  const reversals = direction === "bidirectional" ? [false, true] : [direction === "reverse"];
  const stated = attributes.strings("activations", []);
  const expected = reversals.length * defaults.length;
  // RNN's default lists two, whatever the direction, and exporters copy it.
  if (![0, expected, op === "RNN" ? 2 : expected].includes(stated.length)) {
    badAttribute(`the attribute "activations" has ${stated.length} entries, expected ${expected}.`);
  }
  const activations = parseActivations(attributes, stated.length > 0 ? stated : [...defaults, ...defaults]);
  const clip = attributes.float("clip", Number.POSITIVE_INFINITY);
  if (!(clip > 0)) badAttribute(`the attribute "clip" is ${clip}, expected a positive number.`);
  const layout = attributes.int("layout", 0);
  if (layout !== 0 && layout !== 1) badAttribute(`the attribute "layout" is ${layout}, expected 0 or 1.`);
  return {
    direction,
    passes: reversals.map((reverse, i) => ({
      reverse,
      activations: activations.slice(i * defaults.length, (i + 1) * defaults.length),
    })),
    gates,
    clip,
    batchFirst: layout === 1,
    linearBeforeReset: attributes.flag("linear_before_reset"),
    inputForget: attributes.flag("input_forget"),
  };
}
