import { fail, quote } from "../../errors/index.ts";
import { type Attributes, type Fact, type GraphValue, tensorFact } from "../../graph/index.ts";
import { type Dim, type Dims, type DType, dtypeFromCode, isFloat } from "../../tensor/index.ts";
import type { RuleContext } from "../definition.ts";
import {
  addDims,
  badAttribute,
  dimsOfRank,
  likeFirstInput,
  mismatch,
  multiplyDims,
  unifyDim,
  unknownDims,
} from "../dims.ts";
import { checkBroadcastsTo } from "../elementwise/rules.ts";
import { checkDims, divideDim, positiveInt } from "../operand-checks.ts";

/** Reads `[batch, heads, length, size]` from a value that has those dims, or has the heads packed into its last of three. */
function headDims(value: GraphValue, rank: number, attributes: Attributes, headsAttribute: string): Dims {
  if (rank === 4) return dimsOfRank(value, 4);
  if (rank !== 3) mismatch(`${quote(value.name)} has rank ${rank}, expected 3 or 4.`);
  const [batch, length, width] = dimsOfRank(value, 3);
  const heads = positiveInt(attributes, headsAttribute);
  return [batch, heads, length, divideDim(width, heads, `axis 2 of ${quote(value.name)}`, "heads")];
}

export interface AttentionDims {
  readonly batch: Dim;
  readonly heads: Dim;
  readonly keyHeads: Dim;
  readonly queries: Dim;
  readonly keys: Dim;
  readonly keySize: Dim;
  readonly valueSize: Dim;
}

/** Checks a query, a key and a value of one rank against each other. */
export function attentionDims(
  [query, key, value]: readonly GraphValue[],
  rank: number,
  attributes: Attributes,
): AttentionDims {
  const q = headDims(query, rank, attributes, "q_num_heads");
  const [k, v] = [key, value].map((operand) => headDims(operand, rank, attributes, "kv_num_heads"));
  const agree = (what: string, a: Dim, first: GraphValue, b: Dim, second: GraphValue): Dim => {
    const dim = unifyDim(a, b);
    if (dim !== undefined) return dim;
    return mismatch(`the ${what} is ${b} in ${quote(second.name)}, but ${a} in ${quote(first.name)}.`);
  };
  const keyHeads = agree("number of heads", k[1], key, v[1], value);
  divideDim(q[1], keyHeads, `the head axis of ${quote(query.name)}`, "key heads");
  return {
    batch: agree("batch size", agree("batch size", q[0], query, k[0], key), query, v[0], value),
    heads: q[1],
    keyHeads,
    queries: q[2],
    keys: agree("sequence length", k[2], key, v[2], value),
    keySize: agree("head size", q[3], query, k[3], key),
    valueSize: v[3],
  };
}

export function softmaxPrecision(attributes: Attributes): DType | undefined {
  if (!attributes.has("softmax_precision")) return undefined;
  const dtype = dtypeFromCode(attributes.int("softmax_precision"));
  return isFloat(dtype)
    ? dtype
    : badAttribute(`the attribute "softmax_precision" names ${dtype}, expected a float type.`);
}

/** The mask's last axis may be short: the keys past its end are masked. */
function checkMask(mask: GraphValue | undefined, scores: Dims): void {
  checkBroadcastsTo(mask, scores.with(3, null));
  const [covered, keys] = [mask?.dims?.at(-1), scores[3]];
  if (mask !== undefined && typeof covered === "number" && typeof keys === "number" && covered > keys) {
    mismatch(`${quote(mask.name)} covers ${covered} keys, but there are ${keys}.`);
  }
}

/** How many keys before its own position, and how many after it, a query may see. */
export function attentionReach(attributes: Attributes): [before: number, after: number] {
  const [before, after] = ["left_window_size", "right_window_size"].map((name) => {
    const size = attributes.int(name, -1);
    if (size < -1) badAttribute(`the attribute ${quote(name)} is ${size}, expected -1 or more.`);
    // No sequence is this long, and a position plus such a size could overflow.
    return size === -1 || size >= 2 ** 31 ? Infinity : size;
  });
  return [before, attributes.flag("is_causal") ? 0 : after];
}

export function attentionRule(node: RuleContext): Fact[] {
  const { attributes } = node;
  const operands = [0, 1, 2].map((i) => node.input(i));
  const [mask, pastKey, pastValue, validKeys] = node.inputs.slice(3);
  const mode = attributes.int("qk_matmul_output_mode");
  if (mode < 0 || mode > 3) badAttribute(`the attribute "qk_matmul_output_mode" is ${mode}, expected 0 to 3.`);
  softmaxPrecision(attributes);
  attentionReach(attributes);
  if ((pastKey === undefined) !== (pastValue === undefined)) {
    fail("InvalidGraph", "it takes past_key and past_value together, but has only one of them.");
  }
  const [dtype, , valueDType] = operands.map((operand) => operand.dtype);
  const facts = (y: Dims | null, key: Dims, value: Dims, scores: Dims): Fact[] =>
    [tensorFact(dtype, y), tensorFact(dtype, key), tensorFact(valueDType, value), tensorFact(dtype, scores)].slice(
      0,
      node.outputCount,
    );
  const rank = operands.find(({ dims }) => dims !== null)?.dims?.length;
  if (rank === undefined) return facts(null, unknownDims(4), unknownDims(4), unknownDims(4));

  const { batch, heads, keyHeads, queries, keys, keySize, valueSize } = attentionDims(operands, rank, attributes);
  const [, , past] = checkDims(pastKey, [batch, keyHeads, pastKey === undefined ? 0 : null, keySize]);
  const total = addDims(checkDims(pastValue, [batch, keyHeads, past, valueSize])[2], keys);
  checkDims(validKeys, [batch]);
  const scores = [batch, heads, queries, total];
  checkMask(mask, scores);
  const y = rank === 3 ? [batch, queries, multiplyDims(heads, valueSize)] : [batch, heads, queries, valueSize];
  return facts(y, [batch, keyHeads, total, keySize], [batch, keyHeads, total, valueSize], scores);
}

/** Checks an input of `[batch, length, width]` that the update rule either needs or has no use for. */
function checkGate(gate: GraphValue | undefined, role: string, isUsed: boolean, lead: Dims, widths: Dims): void {
  if (isUsed !== (gate !== undefined))
    fail("InvalidGraph", `its update rule ${isUsed ? "needs" : "takes no"} ${role}.`);
  const [, , width] = checkDims(gate, [...lead, null]);
  if (gate !== undefined && widths.every((allowed) => unifyDim(width, allowed) === undefined)) {
    mismatch(`${quote(gate.name)} has size ${width} on axis 2, expected ${widths.join(" or ")}.`);
  }
}

export function linearAttentionRule(node: RuleContext): Fact[] {
  const [query, key, value] = [0, 1, 2].map((i) => node.input(i));
  const [past, decay, beta] = node.inputs.slice(3);
  const update = node.attributes.choice("update_rule", ["linear", "gated", "delta", "gated_delta"]);
  const { attributes } = node;
  const hasValueHeads = attributes.flag("v_num_heads");
  const [batch, heads, length, querySize] = headDims(query, 3, attributes, "q_num_heads");
  const [, keyHeads] = headDims(key, 3, attributes, "kv_num_heads");
  const [, states, , valueSize] = headDims(value, 3, attributes, hasValueHeads ? "v_num_heads" : "kv_num_heads");
  if (hasValueHeads && heads !== keyHeads) {
    badAttribute(`with "v_num_heads", it needs as many query heads as key heads, but has ${heads} and ${keyHeads}.`);
  }
  const outputHeads = hasValueHeads ? states : heads;
  divideDim(outputHeads, keyHeads, `the head axis of ${quote((hasValueHeads ? value : query).name)}`, "key heads");
  const [, , keyWidth] = checkDims(key, [batch, length, multiplyDims(keyHeads, querySize)]);
  const keySize = querySize ?? divideDim(keyWidth, keyHeads, `axis 2 of ${quote(key.name)}`, "heads");
  const lead = checkDims(value, [batch, length, null]).slice(0, 2);
  checkGate(decay, "decay", update.startsWith("gated"), lead, [states, multiplyDims(states, keySize)]);
  checkGate(beta, "beta", update.endsWith("delta"), lead, [states, 1]);
  const state = checkDims(past, [lead[0], states, keySize, valueSize]);
  return [
    tensorFact(query.dtype, [...lead, multiplyDims(outputHeads, valueSize)]),
    ...[state, state.toSpliced(1, 0, lead[1])].map((dims) => tensorFact((past ?? query).dtype, dims)),
  ].slice(0, node.outputCount);
}

export function rotaryRule(node: RuleContext): Fact[] {
  const [x, positions] = [node.input(0), node.inputs[3]];
  const [batch, , length, size] = headDims(x, x.dims?.length ?? 4, node.attributes, "num_heads");
  const rotated = node.attributes.int("rotary_embedding_dim") || size;
  if (typeof rotated === "number" && (rotated < 0 || (typeof size === "number" && rotated > size))) {
    badAttribute(`the attribute "rotary_embedding_dim" is ${rotated}, expected 0 to the head size, ${size}.`);
  }
  const pairs = divideDim(rotated, 2, "the rotated part of a head", "halves");
  const cache = checkDims(node.input(1), positions === undefined ? [null, null, pairs] : [null, pairs]);
  checkDims(node.input(2), cache);
  if (positions === undefined) checkBroadcastsTo(node.input(1), [batch, length, pairs]);
  else {
    dimsOfRank(positions, 2);
    checkBroadcastsTo(positions, [batch, length]);
  }
  return likeFirstInput(node);
}
