import type { Random } from "@sardonyx/conformance";
import type { Value } from "@sardonyx/core";
import type { Proto } from "@sardonyx/core/kit";
import { type Field, fieldsOf, type MessageName, schema } from "@sardonyx/core/tooling";

type Editable<Part> = Part extends Uint8Array | string | number | bigint | undefined
  ? Part
  : { -readonly [Key in keyof Part]: Editable<Part[Key]> };

export type Message<Name extends MessageName> = Editable<Proto<Name>>;

/** A decoded model that is being changed in place, with the values for its inputs. */
export interface Subject {
  readonly model: Message<"Model">;
  readonly feeds: Map<string, Value>;
  readonly random: Random;
}

/** Changes the subject. One that finds nothing to work on gives `false`. */
export type Mutation = (subject: Subject) => boolean | undefined;

export interface Site {
  readonly name: MessageName;
  readonly message: Record<string, unknown>;
}

export function holdsMessages(field: Field): field is Field & { type: MessageName } {
  return Object.hasOwn(schema, field.type);
}

/** Every message in the model, outer ones first. */
export function sitesOf({ model }: Subject): Site[] {
  const sites: Site[] = [{ name: "Model", message: model }];
  for (const { name, message } of sites) {
    for (const field of fieldsOf(name).values()) {
      if (!holdsMessages(field)) continue;
      for (const inner of [message[field.key] ?? []].flat())
        sites.push({ name: field.type, message: inner as Site["message"] });
    }
  }
  return sites;
}

export function all<Name extends MessageName>(subject: Subject, name: Name): Message<Name>[] {
  return sitesOf(subject).flatMap((site) => (site.name === name ? [site.message as Message<Name>] : []));
}

/** A mutation of one message of a kind, wherever in the model it lies. */
export function ofOne<Name extends MessageName>(
  name: Name,
  change: (message: Message<Name>, subject: Subject) => unknown,
): Mutation {
  return (subject) => {
    const messages = all(subject, name);
    return messages.length > 0 && change(subject.random.pick(messages), subject) !== false;
  };
}

/** Changes one item of a list, all of them, or its length. */
export function changeList<Item>(random: Random, list: readonly Item[], draw: () => Item): Item[] {
  const at = random.int(0, Math.max(list.length - 1, 0));
  const choice = random.next();
  if (choice < 0.1) return list.toSpliced(at, 1);
  if (choice < 0.2 || list.length === 0) return list.toSpliced(at, 0, draw());
  if (choice < 0.23) return [];
  return choice < 0.4 ? list.slice().fill(draw()) : list.with(at, draw());
}
