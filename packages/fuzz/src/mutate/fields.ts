import { fieldsOf } from "@sardonyx/core/tooling";
import { extremeFloat, extremeInteger, extremeText } from "./extremes.ts";
import { changeList, holdsMessages, type Subject, sitesOf } from "./subject.ts";

/** Drops, sets or repeats any field of any message, with no regard for what it means. */
export function changeField(subject: Subject): undefined {
  const { random } = subject;
  const sites = sitesOf(subject);
  const { name, message } = random.pick(sites);
  const fields = [...fieldsOf(name).values()];
  const present = fields.filter(({ key }) => message[key] !== undefined);
  const field = random.pick(present.length > 0 && random.chance(0.7) ? present : fields);
  function draw(): unknown {
    if (holdsMessages(field)) {
      const alike = sites.filter((site) => site.name === field.type);
      return structuredClone(random.pick([{}, ...alike.map((site) => site.message)]));
    }
    if (field.type === "int") return Number(extremeInteger(random)) % 2 ** 63;
    if (field.type === "long") return extremeInteger(random);
    if (field.type === "float") return extremeFloat(random);
    return field.type === "string" ? extremeText(random) : Uint8Array.from(random.ints(random.int(0, 8), 0, 255));
  }
  if (random.chance(0.25)) message[field.key] = undefined;
  else message[field.key] = field.repeated ? changeList(random, (message[field.key] ?? []) as unknown[], draw) : draw();
}
