import {
  type Activation,
  type ActivationName,
  type DType,
  type Node,
  type Recurrence,
  range,
  recurrenceOf,
} from "@sardonyx/core/kit";
import { apply, checkedIndex, type Expression, literal, load } from "../program/expression.ts";
import { broadcast, insertAxes, permute, pick, reversed, slice, type View } from "../program/view.ts";
import type { Size } from "../sizes/size.ts";
import { plus } from "../sizes/size.ts";
import type { Layout, Translations } from "./layout.ts";
import { fixedSizes } from "./layout.ts";
import { multiply } from "./product.ts";

const affine = (x: Expression, alpha: number, beta: number): Expression => apply("Add", apply("Mul", x, alpha), beta);
const clamp = (x: Expression, least: number, most: number): Expression =>
  apply("QuickMin", apply("QuickMax", x, least), most);

const activations: Readonly<Record<ActivationName, (x: Expression, alpha: number, beta: number) => Expression>> = {
  Relu: (x) => apply("QuickMax", x, 0),
  Tanh: (x) => apply("Tanh", x),
  Sigmoid: (x) => apply("Sigmoid", x),
  Affine: affine,
  LeakyRelu: (x, alpha) => apply("Where", apply("Less", x, 0), apply("Mul", x, alpha), x),
  ThresholdedRelu: (x, alpha) => apply("Where", apply("Less", alpha, x), x, 0),
  ScaledTanh: (x, alpha, beta) => apply("Mul", apply("Tanh", apply("Mul", x, beta)), alpha),
  HardSigmoid: (x, alpha, beta) => clamp(affine(x, alpha, beta), 0, 1),
  Elu: (x, alpha) => apply("Where", apply("Less", x, 0), affine(apply("Exp", x), alpha, -alpha), x),
  Softsign: (x) => apply("Div", x, apply("Add", apply("Abs", x), 1)),
  Softplus: (x) =>
    apply("Add", apply("QuickMax", x, 0), apply("Log", apply("Add", apply("Exp", apply("Neg", apply("Abs", x))), 1))),
};

function activate({ name, alpha, beta }: Activation, x: Expression, clip = Infinity): Expression {
  return activations[name](clip === Infinity ? x : clamp(x, -clip, clip), alpha, beta);
}

/** `input · weightsᵀ + bias`. */
function layer(layout: Layout, input: View, weights: View, bias: View | undefined): View {
  const output = layout.allocate(input.region.dtype, input.dims.with(-1, weights.dims[0]));
  const finish = bias && ((sum: Expression): Expression => apply("Add", sum, load(broadcast(bias, output.dims))));
  multiply(layout, { output, left: input, right: broadcast(weights, [...output.dims, weights.dims[1]]), finish });
  return output;
}

/** What one direction has at one time. Every state is `[batch, size]`. */
interface Moment {
  readonly recurrence: Recurrence;
  readonly activations: readonly Activation[];
  readonly hidden: View;
  /** The input's share in one gate. */
  fed(gate: number): Expression;
  /** The share of `state` in `count` gates from `first` on, with its bias. */
  carried(state: View, first: number, count: number): (gate: number) => Expression;
}

function gru(layout: Layout, { recurrence, activations: [gate, candidate], hidden, fed, carried }: Moment): Expression {
  const { clip, linearBeforeReset } = recurrence;
  const shares = carried(hidden, 0, linearBeforeReset ? 3 : 2);
  const [update, reset] = range(2).map((i) => activate(gate, apply("Add", fed(i), shares(i)), clip));
  const recalled = linearBeforeReset
    ? apply("Mul", reset, shares(2))
    : carried(layout.compute(hidden.dims, apply("Mul", reset, load(hidden))), 2, 1)(2);
  const proposed = activate(candidate, apply("Add", fed(2), recalled), clip);
  return apply("Add", proposed, apply("Mul", update, apply("Sub", load(hidden), proposed)));
}

function lstm(
  moment: Moment,
  cell: View,
  peepholes: ((gate: number) => Expression) | undefined,
  keepCell: (value: Expression) => Expression,
): Expression {
  const {
    recurrence: { clip, inputForget },
    activations: [gate, candidate, squash],
    hidden,
    fed,
  } = moment;
  const shares = moment.carried(hidden, 0, 4);
  const sum = (i: number): Expression => apply("Add", fed(i), shares(i));
  const gateAt = (i: number, seen: Expression): Expression =>
    activate(gate, peepholes ? apply("Add", sum(i), apply("Mul", peepholes(i), seen)) : sum(i), clip);
  const input = gateAt(0, load(cell));
  const forget = inputForget ? apply("Sub", 1, input) : gateAt(2, load(cell));
  const next = keepCell(
    apply("Add", apply("Mul", forget, load(cell)), apply("Mul", input, activate(candidate, sum(3), clip))),
  );
  return apply("Mul", gateAt(1, next), activate(squash, next));
}

function checkedLengths(layout: Layout, given: View, steps: Size): View {
  const fault = layout.fault("IndexOutOfRange", ["a sequence has a length outside 0 to "], steps);
  // An index may count from the end, but a length may not.
  const length = apply(
    "Where",
    apply("Less", load(given), 0),
    layout.sizeTerm(plus(steps, 1), "int32", given.dims),
    load(given),
  );
  return layout.compute(given.dims, checkedIndex(length, plus(steps, 1), fault));
}

function recurrent(layout: Layout, node: Node): View[] {
  const recurrence = recurrenceOf(node);
  const { passes, gates, batchFirst } = recurrence;
  const [given, inputWeights, stateWeights, biases, givenLengths, firstHidden, firstCell, peepholes] = range(8).map(
    (i) => node.inputs[i] && layout.view(node.inputs[i]),
  ) as [View, View, View, ...(View | undefined)[]];
  const timeFirst = (view: View): View => (batchFirst ? permute(view, [1, 0, 2]) : view);
  const weightDims = [inputWeights, stateWeights, biases, peepholes].flatMap((view) => view?.dims ?? []);
  const [, , features, , , size] = fixedSizes(weightDims, "the dims of a recurrent layer's weights");
  const x = timeFirst(layout.fit(given, given.dims.with(2, features)));
  const [steps, batch] = x.dims;
  const lengths = givenLengths && checkedLengths(layout, layout.fit(givenLengths, [batch]), steps);
  const dims = [batch, size];
  const dtype: DType = x.region.dtype;
  // A state's history has its start before the first time for a forward pass, and after the last for a reverse one.
  const history = (): View =>
    layout.allocate(dtype, [passes.length, plus(steps, 2), ...dims], undefined, { isRewritten: true });
  const [hiddens, cells] = [history(), history()];
  const moments = lengths && layout.tabulate("int32", [steps], [steps], range);
  const lastStates = range(2).map(() => layout.allocate(dtype, [passes.length, ...dims]));

  for (const [index, { reverse, activations }] of passes.entries()) {
    const own = (view: View): View => pick(view, 0, index);
    const block = (view: View, first: number, count = 1): View =>
      slice(view, view.dims.length - 1, first * size, count * size);
    const inOrder = (view: View): View => (reverse ? reversed(view, 0) : view);
    const now = (view: View, ahead = 0): View => ({
      ...pick(inOrder(view), 0, ahead),
      advance: steps !== 1 ? inOrder(view).strides[0] : 0,
    });
    const fed = layer(layout, x, own(inputWeights), biases && block(own(biases), 0, gates));
    const states = node.op === "LSTM" ? [hiddens, cells] : [hiddens];
    for (const [i, state] of states.entries()) {
      const first = [firstHidden, firstCell][i];
      layout.write(
        pick(inOrder(own(state)), 0, 0),
        first ? load(own(layout.fit(timeFirst(first), [passes.length, ...dims]))) : literal(dtype, 0),
      );
    }
    const writeMoment = (): void => {
      const isLive =
        moments && apply("Less", load(broadcast(now(moments), dims)), load(insertAxes(lengths, 1, [size])));
      const keep = (state: View, value: Expression): Expression =>
        load(layout.write(now(own(state), 1), isLive ? apply("Where", isLive, value, load(now(own(state)))) : value));
      const moment: Moment = {
        recurrence,
        activations,
        hidden: now(own(hiddens)),
        fed: (gate) => load(block(now(fed), gate)),
        carried(state, first, count) {
          const shares = layer(
            layout,
            state,
            slice(own(stateWeights), 0, first * size, count * size),
            biases && block(own(biases), gates + first, count),
          );
          return (gate) => load(block(shares, gate - first));
        },
      };
      if (node.op === "LSTM")
        keep(
          hiddens,
          lstm(
            moment,
            now(own(cells)),
            peepholes && ((gate) => load(broadcast(block(own(peepholes), gate), dims))),
            (value) => keep(cells, value),
          ),
        );
      else
        keep(
          hiddens,
          node.op === "GRU"
            ? gru(layout, moment)
            : activate(
                activations[0],
                apply("Add", moment.fed(0), moment.carried(moment.hidden, 0, 1)(0)),
                recurrence.clip,
              ),
        );
    };
    if (steps === 1) writeMoment();
    else layout.repeat({ count: steps }, writeMoment);
    for (const [i, state] of states.entries()) {
      const last = load(pick(inOrder(own(state)), 0, steps));
      layout.write(
        own(lastStates[i]),
        lengths ? apply("Where", apply("Less", 0, load(insertAxes(lengths, 1, [size]))), last, 0) : last,
      );
    }
  }

  let all = permute(slice(hiddens, 1, 1, steps), [1, 0, 2, 3]);
  if (lengths !== undefined && moments !== undefined) {
    const isLive = apply(
      "Less",
      load(insertAxes(moments, 1, all.dims.slice(1))),
      load(broadcast(insertAxes(lengths, 1, [size]), all.dims)),
    );
    all = layout.compute(all.dims, apply("Where", isLive, load(all), 0));
  }
  return [batchFirst ? permute(all, [2, 0, 1, 3]) : all, ...lastStates.map(timeFirst)];
}

export const translations: Translations = { RNN: recurrent, GRU: recurrent, LSTM: recurrent };
