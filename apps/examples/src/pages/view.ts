// Text goes into the page only as text nodes, so that a model's names can never be markup.

export const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;

export function element(tag: string, ...children: (string | Node)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Draws a bar for each row, on a scale that ends at `most`. */
export function showBars(
  id: string,
  rows: readonly (readonly [string, number])[],
  format: (value: number) => string,
  most?: number,
): void {
  const end = most ?? Math.max(...rows.map(([, value]) => value));
  byId(id).replaceChildren(
    ...rows.flatMap(([label, value]) => {
      const bar = Object.assign(element("div"), { className: "bar" });
      bar.style.setProperty("--share", `${(100 * value) / end}%`);
      return [element("span", label), bar, element("span", format(value))];
    }),
  );
}

export const formatTime = (milliseconds: number): string => `${Number(milliseconds.toPrecision(3))} ms`;

let latest: Promise<void> = Promise.resolve();

/** Runs the page's tasks one after another, and shows the error of one that fails. */
export function inTurn(task: () => Promise<void>): Promise<void> {
  const showError = (message: string): void =>
    void Object.assign(byId("error"), { textContent: message, hidden: !message });
  latest = latest.then(task).then(
    () => showError(""),
    (error) => showError(error.message),
  );
  return latest;
}
