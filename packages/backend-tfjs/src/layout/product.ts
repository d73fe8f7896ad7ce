import { broadcastDims, elementCount, range } from "@sardonyx/core/kit";
import { concat, expand, split } from "./arrange.ts";
import { unary } from "./math.ts";
import { denseSlot, reshape } from "./order.ts";
import { sizeOf, table, type View, viewOf, withRank } from "./view.ts";

/** On wasm only a single product takes the vectorised path. From this many multiply-adds, that pays for the slicing. */
const LEAST_WORK_TO_UNBATCH = 2 ** 14;
const MOST_UNBATCHED = 256;

/** `[batch, m, k]` times `[batch, k, n]`. */
function batchProduct(left: View, right: View): View {
  const { trace } = left;
  const [batch, m, k] = left.dims;
  const n = right.dims[2];
  const isWasm = trace.engine.name === "wasm";
  if (isWasm && batch > 1 && batch <= MOST_UNBATCHED && m * k * n >= LEAST_WORK_TO_UNBATCH) {
    const [lefts, rights] = [left, right].map((view) => split(viewOf(trace, denseSlot(view)), 0, batch));
    return concat(
      lefts.map((each, i) => batchProduct(each, rights[i])),
      0,
    );
  }
  // wasm remembers a packed matrix by its data alone, which two shapes may share. Identity copies it there.
  const b = denseSlot(right);
  const inputs = { a: denseSlot(left), b: isWasm && !b.recipe ? unary("Identity", viewOf(trace, b)).slot : b };
  return viewOf(
    trace,
    trace.call("BatchMatMul", inputs, { transposeA: false, transposeB: false }, "float32", [batch, m, n]),
  );
}

/** ONNX's MatMul, of floats. */
export function matMul(a: View, b: View): View {
  const left = a.dims.length === 1 ? withRank(a, 2) : a;
  const right = b.dims.length === 1 ? reshape(b, [b.dims[0], 1]) : b;
  const [[m, k], [, n]] = [left.dims.slice(-2), right.dims.slice(-2)];
  const batch = broadcastDims(left.dims.slice(0, -2), right.dims.slice(0, -2)) as number[];
  const dims = [...batch, ...(left === a ? [m] : []), ...(right === b ? [n] : [])];
  if (sizeOf(a) === 0 || sizeOf(b) === 0) return table(a.trace, "float32", dims, [0]);
  const count = elementCount(batch);
  const product =
    sizeOf(right) === k * n
      ? batchProduct(reshape(left, [1, count * m, k]), reshape(right, [1, k, n]))
      : batchProduct(
          reshape(expand(left, [...batch, m, k]), [count, m, k]),
          reshape(expand(right, [...batch, k, n]), [count, k, n]),
        );
  return { ...product, dims, order: range(dims.length) };
}
