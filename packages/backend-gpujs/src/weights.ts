import type { Constant } from "@sardonyx/core";
import type { Device, Store } from "./engine/device.ts";
import { arrange, floatsFor, toFloats } from "./floats.ts";
import type { Buffer } from "./plan/plan.ts";

interface Copy {
  readonly device: Device;
  readonly packedAxis: number | undefined;
  readonly store: Store;
  users: number;
}

const copiesByConstant = new WeakMap<Constant, Set<Copy>>();

/** A weight's texture, which all shapes of a model share until the last of them disposes of it. */
export function leaseWeight(device: Device, { constant, layout, label }: Buffer & { kind: "weight" }): Store {
  const { packedAxis, texels } = layout;
  const copies = copiesByConstant.get(constant) ?? new Set();
  copiesByConstant.set(constant, copies);
  const upload = (): Copy => {
    const floats = floatsFor(texels);
    arrange(toFloats(constant.peek(), label), layout, floats);
    const store = device.upload(texels);
    store.write(floats);
    return { device, packedAxis, store, users: 0 };
  };
  const copy = [...copies].find((each) => each.device === device && each.packedAxis === packedAxis) ?? upload();
  copies.add(copy);
  copy.users++;
  return {
    texels: copy.store.texels,
    dispose() {
      if (--copy.users > 0) return;
      copies.delete(copy);
      copy.store.dispose();
    },
  };
}
