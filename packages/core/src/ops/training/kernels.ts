import type { Attributes } from "../../graph/index.ts";
import type { Kernel, Kernels } from "../definition.ts";
import { range } from "../dims.ts";
import { broadcastStrides, copyStrided, numberData } from "../strided.ts";

/** Gives an element's new value, then its new state. The gradient already holds the regularisation term. */
type Update = (value: number, gradient: number, state: readonly number[]) => readonly number[];
type UpdateRule = (attributes: Attributes, rate: number, step: number) => Update;

function optimizer(rule: UpdateRule): Kernel {
  return (node) => {
    const update = rule(node.attributes, Number(node.tensor(0).data[0]), Number(node.tensor(1).data[0]));
    const decay = node.attributes.float("norm_coefficient");
    const count = node.inputs.length - 2 - node.outputCount;
    const outputs = range(node.outputCount).map((i) => node.output(i));
    for (let tensor = 0; tensor < count; tensor++) {
      const results = outputs.filter((_, i) => i % count === tensor).map(numberData);
      const { dims } = outputs[tensor];
      const [values, gradients, ...states] = range(results.length + 1).map((kind) => {
        const input = node.tensor(2 + kind * count + tensor);
        return numberData(
          copyStrided(input, broadcastStrides(input.dims, dims.length), 0, node.allocate(input.dtype, dims)),
        );
      });
      for (let i = 0; i < values.length; i++) {
        const state = states.map((each) => each[i]);
        const updated = update(values[i], gradients[i] + decay * values[i], state);
        for (const [kind, result] of results.entries()) result[i] = updated[kind];
      }
    }
    return outputs;
  };
}

function adagrad(attributes: Attributes, rate: number, step: number): Update {
  const decayed = rate / (1 + step * attributes.float("decay_factor"));
  const epsilon = attributes.float("epsilon");
  return (value, gradient, [squares]) => {
    const sum = squares + gradient ** 2;
    return [value - (decayed * gradient) / (Math.sqrt(sum) + epsilon), sum];
  };
}

function adam(attributes: Attributes, rate: number, step: number): Update {
  const [alpha, beta, epsilon] = ["alpha", "beta", "epsilon"].map((name) => attributes.float(name));
  const kept = 1 - attributes.float("norm_coefficient_post");
  const unbiased = step > 0 ? (rate * Math.sqrt(1 - beta ** step)) / (1 - alpha ** step) : rate;
  return (value, gradient, state) => {
    const mean = alpha * state[0] + (1 - alpha) * gradient;
    const meanSquare = beta * state[1] + (1 - beta) * gradient ** 2;
    return [kept * (value - (unbiased * mean) / (Math.sqrt(meanSquare) + epsilon)), mean, meanSquare];
  };
}

function momentum(attributes: Attributes, rate: number, step: number): Update {
  const [alpha, beta] = [attributes.float("alpha"), step > 0 ? attributes.float("beta") : 1];
  const looksAhead = attributes.choice("mode", ["standard", "nesterov"]) === "nesterov";
  return (value, gradient, state) => {
    const velocity = alpha * state[0] + beta * gradient;
    return [value - rate * (looksAhead ? gradient + alpha * velocity : velocity), velocity];
  };
}

export const kernels: Kernels = { Adagrad: optimizer(adagrad), Adam: optimizer(adam), Momentum: optimizer(momentum) };
