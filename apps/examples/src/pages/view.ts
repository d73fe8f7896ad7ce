// Text goes into the page only as text nodes, so that a model's names can never be markup.

export const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;

export function element(tag: string, ...children: (string | Node)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function showRows(id: string, rows: readonly (readonly string[])[]): void {
  byId(id).replaceChildren(...rows.map((cells) => element("tr", ...cells.map((text) => element("td", text)))));
}

/** Draws a bar for each row, on a scale that ends at `most`. */
export function showBars(
  id: string,
  rows: readonly (readonly [string | Node, number])[],
  format: (value: number) => string,
  most?: number,
): void {
  const end = most ?? Math.max(...rows.map(([, value]) => value));
  byId(id).replaceChildren(
    ...rows.flatMap(([label, value]) => {
      const bar = Object.assign(element("div"), { className: "bar" });
      bar.style.setProperty("--share", `${(100 * value) / end || 0}%`);
      return [element("span", label), bar, element("span", format(value))];
    }),
  );
}

/** Hides or shows an element. If the focus was inside it, `heir` takes it, so that a keyboard keeps its place. */
export function setHidden(target: HTMLElement, isHidden: boolean, heir: HTMLElement): void {
  if (isHidden && target.contains(document.activeElement)) heir.focus({ preventScroll: true });
  target.hidden = isHidden;
}

/** The error sticks to the foot of the window, and stays until the user does something that may mend it. */
export function showError(message: string): void {
  Object.assign(byId("error"), { textContent: message, hidden: message === "" });
  // It must not cover the control that has the focus.
  if (message) document.querySelector(":focus")?.scrollIntoView({ block: "nearest" });
}
