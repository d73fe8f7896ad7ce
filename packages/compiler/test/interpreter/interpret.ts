// Runs the kernel IR for any target. A vector is an array, and a pointer is a region's memory and an offset, so that a
// store outside its region is an error, as is a load over one vector past it.
import { elementOf, isVector, isWide } from "../../src/ir/index.ts";
import { regionBytes } from "../../src/program/region.ts";
import { LANE_BYTES } from "../../src/target.ts";
import { fit, garbageOf, getterOf, onElements, setterOf } from "./elements.ts";
import { MatrixUnit } from "./matrix.ts";

const library = (name) => (name === "fmod" ? (a, b) => a % b : Math[name]);
const elementIn = (type) => (isVector(type) ? elementOf(type) : type);

export class Interpreter {
  #target;
  #doHostStep;
  #memories = new Map();
  #matrixUnit = new MatrixUnit();

  constructor(target, doHostStep) {
    this.#target = target;
    this.#doHostStep = doHostStep;
  }

  /** A region's bytes, which start as garbage unless it is a constant. */
  memoryOf(region) {
    if (!this.#memories.has(region)) this.resize(region, typeof region.length === "number" ? region.length : 0);
    return this.#memories.get(region);
  }

  resize(region, length) {
    const size = regionBytes({ ...region, length });
    // A product reads whole panels of a variable number of columns.
    const slack = (typeof region.length === "number" ? 1 : 2) * this.#target.lanes * LANE_BYTES;
    const bytes = new Uint8Array(size + slack).fill(0xff, region.contents ? size : 0);
    const views = { bytes, readable: new DataView(bytes.buffer), writable: new DataView(bytes.buffer, 0, size) };
    this.#memories.set(region, Object.assign(this.#memories.get(region) ?? {}, views));
  }

  /** Gives a function that runs the routine. */
  routine({ body, result }) {
    const [run, finish] = [this.#block(body), result && this.#value(result)];
    return (...names) => {
      run(names);
      return finish?.(names);
    };
  }

  /** Gives a function that makes a value of `type` from its first `count` lanes. */
  #maker(type, count = Infinity) {
    if (!isVector(type)) return (laneAt) => laneAt(0);
    const [length, garbage] = [this.#lanesOf(type), garbageOf(elementOf(type))];
    return (laneAt) => {
      const lanes = [];
      for (let lane = 0; lane < length; lane++) lanes.push(lane < count ? laneAt(lane) : garbage);
      return lanes;
    };
  }

  #lanesOf(type) {
    return this.#target.lanes / (isWide(type) ? 2 : 1);
  }

  #reader({ pointer, offset }, stored) {
    const [where, get] = [this.#value(pointer), getterOf(stored)];
    return (names, past = 0) => {
      const { memory, at } = where(names);
      return get.call(memory.readable, at + offset + past, true);
    };
  }

  #apply({ type, primitive, operands }) {
    const [first, second = () => 0, third = () => 0] = operands.map((operand) => this.#value(operand));
    const half = this.#target.lanes / 2;
    if (primitive === "advance") return (names) => ({ ...first(names), at: first(names).at + second(names) });
    if (primitive === "joinHalves") return (names) => [...first(names).slice(0, half), ...second(names).slice(0, half)];
    if (primitive === "upperHalf") return (names) => [...first(names).slice(half), ...Array(half).fill(NaN)];
    const isWhole = primitive === "dotBytes" && this.#target.byteProduct === "unsigned";
    const compute = onElements(isWhole ? "dotWholeBytes" : primitive, elementIn(operands[0].type), elementIn(type));
    if (!isVector(type)) return (names) => compute(first(names), second(names), third(names));
    const vectors = operands.filter((operand) => isVector(operand.type));
    const make = this.#maker(type, Math.min(...vectors.map((operand) => this.#lanesOf(operand.type))));
    return (names) => {
      const [a, b, c] = [first(names), second(names), third(names)];
      return make((lane) => compute(a[lane], b[lane] ?? b, c[lane]));
    };
  }

  #fold({ type, primitive, vector, count }) {
    const [source, make] = [this.#value(vector), this.#maker(type, count)];
    const combine = onElements(primitive, elementOf(type), elementOf(type));
    return (names) => {
      let lanes = source(names).slice(0, count);
      for (let half = count / 2; half >= 1; half /= 2)
        lanes = lanes.map((x, lane, all) => combine(x, all[lane ^ half]));
      return make((lane) => lanes[lane]);
    };
  }

  #value(value) {
    const { type } = value;
    const always = (result) => () => result;
    const fromFunctions = (functions) => {
      const make = this.#maker(type, functions.length);
      return (names) => make((lane) => functions[lane](names));
    };
    switch (value.kind) {
      case "name":
        return (names) => names[value.id];
      case "constant":
        return always(this.#maker(type)(always(fit[elementIn(type)](value.value))));
      case "firstLanes":
        return always(this.#maker(type)((lane) => Number(lane < value.count)));
      case "region":
        return always({ memory: this.memoryOf(value.region), at: value.offset });
      case "apply":
        return this.#apply(value);
      case "fold":
        return this.#fold(value);
      case "lanes":
        return fromFunctions(value.operands.map((operand) => this.#value(operand)));
      case "gather":
        return fromFunctions(value.addresses.map((address) => this.#reader(address, value.stored)));
      case "load": {
        const { address, stored, stride, count } = value;
        const [read, make] = [this.#reader(address, stored), this.#maker(type, stride === 0 ? Infinity : count)];
        return (names) => make((lane) => read(names, lane * stride));
      }
      case "lane": {
        const vector = this.#value(value.vector);
        return (names) => vector(names)[value.lane];
      }
      case "matrixSums": {
        const row = this.#value(value.row);
        return (names) => this.#matrixUnit.vector(row(names), value.vector);
      }
      case "library": {
        const operands = value.operands.map((operand) => this.#value(operand));
        return (names) => library(value.name)(...operands.map((operand) => operand(names)));
      }
    }
  }

  #store({ value, address, stored, stride, count }) {
    const [compute, where, set] = [this.#value(value), this.#value(address.pointer), setterOf(stored)];
    return (names) => {
      const [lanes, { memory, at }] = [isVector(value.type) ? compute(names) : [compute(names)], where(names)];
      for (let lane = 0; lane < count; lane++)
        set.call(memory.writable, at + address.offset + lane * stride, lanes[lane], true);
    };
  }

  #matrix(operation) {
    if (operation.step !== "add") return () => this.#matrixUnit[operation.step](operation);
    const [left, right] = [operation.left, operation.right].map(({ address, stride }) => {
      const [where, apart] = [this.#value(address.pointer), this.#value(stride)];
      return (names) => {
        const { memory, at } = where(names);
        return { bytes: memory.writable, at: at + address.offset, stride: apart(names) };
      };
    });
    return (names) => this.#matrixUnit.add(left(names), right(names));
  }

  #statement(statement) {
    const [value, condition, count] = ["value", "condition", "count"].map(
      (key) => statement[key]?.kind && statement.kind !== "store" && this.#value(statement[key]),
    );
    const [body, otherwise] = [statement.body, statement.otherwise].map((block) => block && this.#block(block));
    const routine = statement.routine && this.routine(statement.routine);
    const operands = statement.operands?.map((operand) => this.#value(operand));
    switch (statement.kind) {
      case "let":
      case "set":
        return (names) => {
          names[statement.name.id] = value(names);
        };
      case "store":
        return this.#store(statement);
      case "matrix":
        return this.#matrix(statement.operation);
      case "if":
        return (names) => (condition(names) ? body : otherwise)(names);
      case "repeat":
        return (names) => {
          for (let left = count(names); left > 0; left--) body(names);
        };
      case "while":
        return (names) => {
          while (condition(names)) body(names);
        };
      case "call":
        return (names) => routine(...operands.map((operand) => operand(names)));
      case "share": {
        // Backwards and on two threads, since no order may matter.
        const round = this.#value(statement.round);
        return (names) => {
          for (let band = count(names) - 1; band >= 0; band--) routine(undefined, round(names), band % 2, band);
        };
      }
      case "host":
        return () => this.#doHostStep(statement.step);
      case "prefetch":
      case "mark":
        return () => undefined;
    }
  }

  #block(body) {
    const statements = body.map((statement) => this.#statement(statement));
    return (names) => {
      for (const statement of statements) statement(names);
    };
  }
}
