import {
  asValues,
  dtypeInfo,
  formatDims,
  formatType,
  type Graph,
  isFloat,
  quote,
  type Scalar,
  sameDims,
  type Tensor,
  tensorOf,
  type Value,
} from "@sardonyx/core/kit";
import { isTensor, typeOfValue } from "@sardonyx/core/tooling";

/** A float may be off by `absolute + relative * scale`. */
export interface Tolerance {
  /** Whether the scale is each expected element's magnitude, or the largest in its tensor. */
  readonly scale: "element" | "largest";
  readonly relative: number;
  readonly absolute: number;
  /** How far an 8-bit integer may be off, where rounding a float made it. By default not at all. */
  readonly quantizationSteps?: number;
}

/** For ONNX's own cases. */
export const onnxTolerance: Tolerance = { scale: "element", relative: 1e-3, absolute: 1e-5 };

const LEAST_RELATIVE_FOR_16_BITS = 1e-2;

/** For a trained model, whose error grows with its largest values and with the coarsest arithmetic in it. */
export function modelTolerance(graph: Graph): Tolerance {
  const isQuantized = graph.allNodes().some(({ op }) => /^QLinear|[qQ]uantize|Integer$|NBits$/.test(op));
  const isHalf = [...graph.inputs, ...graph.weights].some(({ dtype }) => dtype === "float16" || dtype === "bfloat16");
  return { scale: "largest", relative: isQuantized ? 3e-2 : isHalf ? 1e-2 : 1e-4, absolute: 1e-6 };
}

function largestFinite(data: ArrayLike<Scalar>): number {
  let largest = 0;
  for (let i = 0; i < data.length; i++) {
    const magnitude = Math.abs(Number(data[i]));
    if (magnitude > largest && Number.isFinite(magnitude)) largest = magnitude;
  }
  return largest;
}

function elementMatcher({ dtype, data }: Tensor, tolerance: Tolerance): (actual: Scalar, expected: Scalar) => boolean {
  const { bits, kind } = dtypeInfo[dtype];
  if (!isFloat(dtype)) {
    const steps = bits <= 8 && kind !== "bool" ? (tolerance.quantizationSteps ?? 0) : 0;
    return (actual, expected) =>
      actual === expected || (steps > 0 && Math.abs(Number(actual) - Number(expected)) <= steps);
  }
  const relative = bits === 16 ? Math.max(tolerance.relative, LEAST_RELATIVE_FOR_16_BITS) : tolerance.relative;
  const largest = tolerance.scale === "largest" ? largestFinite(data) : undefined;
  return (actual, expected) => {
    if (!Number.isFinite(expected)) return Object.is(actual, expected);
    const allowed = tolerance.absolute + relative * (largest ?? Math.abs(Number(expected)));
    return Math.abs(Number(actual) - Number(expected)) <= allowed;
  };
}

function show(scalar: Scalar): string {
  return typeof scalar === "string" ? quote(scalar) : String(scalar);
}

function compareTensors(actual: Tensor, expected: Tensor, tolerance: Tolerance): string | undefined {
  if (actual.dtype !== expected.dtype) return `is ${actual.dtype}, expected ${expected.dtype}`;
  if (!sameDims(actual.dims, expected.dims)) {
    return `has the dims ${formatDims(actual.dims)}, expected ${formatDims(expected.dims)}`;
  }
  const { length } = expected.data;
  if (actual.data.length !== length) return `has ${actual.data.length} elements, expected ${length}`;
  const matches = elementMatcher(expected, tolerance);
  let first = -1;
  let count = 0;
  for (let i = 0; i < length; i++) {
    if (!matches(actual.data[i], expected.data[i]) && count++ === 0) first = i;
  }
  if (count === 0) return undefined;
  const example = `element ${first} is ${show(actual.data[first])}, expected ${show(expected.data[first])}`;
  return `differs in ${count} of ${length} elements: ${example}`;
}

/** A map's entries may be bare scalars or tensors of rank 0. */
function asTensor(value: Tensor | Scalar): Tensor {
  if (isTensor(value)) return asValues(value);
  return tensorOf(typeof value === "number" ? "float32" : typeof value === "bigint" ? "int64" : "string", [], [value]);
}

type Container = Value[] | Map<string | bigint, Value | Scalar>;

function compareContainers(actual: Container, expected: Container, tolerance: Tolerance): string | undefined {
  const found = new Map<Scalar, Value | Scalar>(actual.entries());
  const wanted = new Map<Scalar, Value | Scalar>(expected.entries());
  if (found.size !== wanted.size) return `has ${found.size} items, expected ${wanted.size}`;
  for (const [key, item] of wanted) {
    const difference = compareValues(found.get(key), item, tolerance);
    if (difference !== undefined) return `at ${show(key)} ${difference}`;
  }
  return undefined;
}

function isContainer(value: Value | Scalar): value is Container {
  return Array.isArray(value) || value instanceof Map;
}

/** How `actual` differs from `expected`, as the rest of a sentence about it, or `undefined` when they match. */
export function compareValues(
  actual: Value | Scalar | undefined,
  expected: Value | Scalar,
  tolerance: Tolerance,
): string | undefined {
  if (actual === undefined) return "is missing";
  if (actual === null || expected === null) {
    if (actual === expected) return undefined;
  } else if (!isContainer(actual) && !isContainer(expected)) {
    return compareTensors(asTensor(actual), asTensor(expected), tolerance);
  } else if (isContainer(actual) && isContainer(expected) && Array.isArray(actual) === Array.isArray(expected)) {
    return compareContainers(actual, expected, tolerance);
  }
  return `is ${formatType(typeOfValue(actual))}, expected ${formatType(typeOfValue(expected))}`;
}
