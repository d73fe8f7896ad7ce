import {
  asValues,
  Constant,
  type DType,
  dtypeInfo,
  elementCount,
  isBigInteger,
  isFloat,
  type Scalar,
  type Tensor,
  tensorOf,
} from "@sardonyx/core/kit";
import { allDTypes, defaultLimits, isTensor, readTensor } from "@sardonyx/core/tooling";
import { extremeElement, extremeInteger } from "./extremes.ts";
import { all, changeList, type Message, type Mutation, ofOne, type Subject } from "./subject.ts";

/** Larger weights would only slow the run down. Inputs and ConstantOfShape can still be of any size. */
const MOST_WEIGHT_ELEMENTS = 2 ** 14;

function convert(element: Scalar | undefined, dtype: DType): Scalar {
  if (dtype === "string" || (isBigInteger(dtype) && typeof element === "bigint")) return element ?? "";
  const number = Number(element ?? 0);
  if (isFloat(dtype)) return number;
  const whole = Number.isFinite(number) ? Math.trunc(number) : 0;
  return dtypeInfo[dtype].bits < 8 || dtype === "bool" ? whole & 1 : whole;
}

/** A tensor of another type that repeats the elements of `source`. */
export function refit(source: Tensor | undefined, dtype: DType, dims: readonly number[]): Tensor {
  const data = source === undefined ? [1] : asValues(source).data;
  const elements = Array.from({ length: elementCount(dims) }, (_, i) => convert(data[i % data.length], dtype));
  return tensorOf(dtype, dims, elements);
}

export function protoOf(name: string | undefined, tensor: Tensor): Message<"Tensor"> {
  const { dtype, dims, data } = tensor;
  const header = { name, dims: [...dims], dtype: dtypeInfo[dtype].code };
  return Array.isArray(data)
    ? { ...header, stringData: data.map((text) => new TextEncoder().encode(text)) }
    : { ...header, rawData: Constant.fromTensor(tensor).bytes };
}

/** An earlier mutation may have left it unreadable. */
function tensorIn(proto: Message<"Tensor">): Tensor | undefined {
  try {
    return readTensor(proto, { limits: defaultLimits }).tensor;
  } catch {
    return undefined;
  }
}

function rewrite(proto: Message<"Tensor">, change: (tensor: Tensor) => Tensor): boolean {
  const tensor = tensorIn(proto);
  if (tensor === undefined) return false;
  const changed = protoOf(proto.name, change(tensor));
  for (const key of Object.keys(proto)) Reflect.deleteProperty(proto, key);
  Object.assign(proto, changed);
  return true;
}

function reshape(proto: Message<"Tensor">, dims: number[]): boolean {
  if (dims.some((dim) => dim < 0) || !(elementCount(dims) <= MOST_WEIGHT_ELEMENTS)) return false;
  return rewrite(proto, (tensor) => refit(tensor, tensor.dtype, dims));
}

function spoiled({ random }: Subject, tensor: Tensor): Tensor {
  const { dtype, dims, data } = asValues(tensor);
  if (data.length === 0) return tensor;
  const elements = Array.from<Scalar>(data);
  const at = random.int(0, data.length - 1);
  elements.fill(extremeElement(random, dtype), ...(random.chance(0.2) ? [] : [at, at + 1]));
  return tensorOf(dtype, dims, elements);
}

function spoilFeed(subject: Subject): boolean {
  const [name, value] = subject.random.pick([...subject.feeds]) ?? [];
  if (isTensor(value)) subject.feeds.set(name, spoiled(subject, value));
  return isTensor(value);
}

/** Gives one size a new value throughout, which keeps many a model valid. */
function resize(subject: Subject): boolean {
  const [weights, declared] = [all(subject, "Tensor"), all(subject, "Dimension")];
  const old = subject.random.pick([...weights.flatMap(({ dims = [] }) => dims), ...declared.map(({ size }) => size)]);
  const size = Math.abs(Number(extremeInteger(subject.random))) % 2 ** 62;
  for (const dimension of declared) if (dimension.size === old) dimension.size = size;
  for (const weight of weights) {
    const dims = weight.dims?.map((dim) => (dim === old ? size : dim));
    if (dims !== undefined && weight.dims?.includes(old as number)) reshape(weight, dims);
  }
  return old !== undefined;
}

/** Swaps one dtype for another throughout. */
function retype(subject: Subject): boolean {
  const [weights, declared] = [all(subject, "Tensor"), all(subject, "TensorType")];
  const old = subject.random.pick([...weights, ...declared])?.dtype;
  const dtype = subject.random.pick(subject.random.chance() ? allDTypes : ["float16", "float64", "int32", "int64"]);
  for (const type of declared) if (type.dtype === old) type.dtype = dtypeInfo[dtype].code;
  for (const weight of weights) if (weight.dtype === old) rewrite(weight, (each) => refit(each, dtype, each.dims));
  return old !== undefined;
}

function ofInputShape(change: (dims: Message<"Dimension">[], subject: Subject) => Message<"Dimension">[]): Mutation {
  return (subject) => {
    const shape = subject.random.pick(subject.model.graph?.inputs ?? [])?.type?.tensor?.shape;
    if (shape !== undefined) shape.dims = change(shape.dims ?? [], subject);
    return shape !== undefined;
  };
}

/** Turns inputs into weights, so that folding runs their kernels. One that is too large is made by a node. */
function pinInputs({ model: { graph }, feeds, random }: Subject): boolean {
  if (graph?.inputs === undefined) return false;
  const share = random.pick([0.5, 1]);
  graph.inputs = graph.inputs.filter(({ name = "", type }) => {
    const value = feeds.get(name);
    if (!isTensor(value) || !random.chance(share)) return true;
    const dims = type?.tensor?.shape?.dims?.map(({ size = 1 }) => size) ?? [];
    graph.initializers ??= [];
    if (elementCount(dims) <= Math.max(value.data.length, MOST_WEIGHT_ELEMENTS) && dims.every((dim) => dim >= 0)) {
      graph.initializers.push(protoOf(name, refit(value, value.dtype, dims)));
      return false;
    }
    const attributes = [{ name: "value", code: 4, tensor: protoOf("", refit(value, value.dtype, [1])) }];
    graph.initializers.push(protoOf(`${name}.dims`, tensorOf("int64", [dims.length], dims)));
    graph.nodes?.push({ op: "ConstantOfShape", inputs: [`${name}.dims`], outputs: [name], attributes });
    return false;
  });
  return true;
}

function feedWeight({ model: { graph }, feeds, random }: Subject): boolean {
  const weight = random.pick(graph?.initializers ?? []);
  const tensor = weight && tensorIn(weight);
  if (graph === undefined || tensor === undefined) return false;
  const { name = "", dtype } = weight;
  const type = { tensor: { dtype, shape: { dims: tensor.dims.map((size) => ({ size })) } } };
  graph.initializers = graph.initializers?.filter((each) => each !== weight);
  graph.inputs = [...(graph.inputs ?? []), { name, type }];
  feeds.set(name, tensor);
  return true;
}

function makeSparse({ model: { graph }, random }: Subject): boolean {
  const weight = random.pick(graph?.initializers ?? []);
  const tensor = weight && tensorIn(weight);
  if (graph === undefined || tensor === undefined) return false;
  const [values, indices] = [refit(tensor, tensor.dtype, [1]), tensorOf("int64", [1], [0])];
  graph.initializers = graph.initializers?.filter((each) => each !== weight);
  graph.sparseInitializers ??= [];
  graph.sparseInitializers.push({
    values: protoOf(weight.name, values),
    indices: protoOf("", indices),
    dims: weight.dims,
  });
  return true;
}

const spoilWeight = ofOne("Tensor", (proto, subject) => rewrite(proto, (tensor) => spoiled(subject, tensor)));

/** Changes of elements, dims and dtypes that leave the file well formed, each with how often it comes. */
export const tensorMutations: readonly (readonly [Mutation, number])[] = [
  [spoilWeight, 10],
  [spoilFeed, 6],
  [resize, 10],
  [retype, 4],
  [pinInputs, 4],
  [feedWeight, 3],
  [makeSparse, 1],
  [
    ofOne("Tensor", (proto, { random }) =>
      reshape(
        proto,
        changeList(random, proto.dims ?? [], () => random.int(0, 4)),
      ),
    ),
    4,
  ],
  [
    ofInputShape((dims, { random }) => changeList(random, dims, () => ({ size: Number(extremeInteger(random) / 2n) }))),
    6,
  ],
  [
    ofInputShape((dims, { random }) => dims.map((dim) => (random.chance() ? dim : random.pick([{}, { name: "n" }])))),
    3,
  ],
];
