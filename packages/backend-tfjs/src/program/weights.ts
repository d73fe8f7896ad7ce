import type { Engine, TfTensor } from "../engine/engine.ts";
import type { Recipe, Slot } from "./slot.ts";

interface HeldWeight {
  readonly tensor: TfTensor;
  /** Keeps the source alive, so that core folds the next shape's weights into the same constants. */
  readonly recipe: Recipe;
  uses: number;
}

const stores = new WeakMap<Engine, Map<string, HeldWeight>>();

export const weightKey = ({ recipe, shape }: Slot): string => `${recipe?.key}[${shape}]`;

/** Fills slots that have recipes, and gives the way to let go of them. Programs with a weight in common share it. */
export function holdWeights(engine: Engine, slots: readonly Slot[]): () => void {
  const store = stores.get(engine) ?? new Map<string, HeldWeight>();
  stores.set(engine, store);
  const held: [key: string, entry: HeldWeight][] = [];
  function release(): void {
    for (const [key, entry] of held.splice(0)) {
      if (--entry.uses > 0) continue;
      entry.tensor.dispose();
      store.delete(key);
    }
  }
  try {
    engine.use(() => {
      for (const slot of slots) {
        const [key, recipe] = [weightKey(slot), slot.recipe as Recipe];
        const entry = store.get(key) ?? {
          tensor: engine.tf.keep(engine.use(() => recipe.make(engine, slot.shape))),
          recipe,
          uses: 0,
        };
        store.set(key, entry);
        held.push([key, entry]);
        entry.uses++;
        slot.tensor = entry.tensor;
      }
    });
  } catch (error) {
    release();
    throw error;
  }
  return release;
}
