export type Child = Node | string | false | null | undefined;

/** `tag` may end in classes, as in "p.note.quiet". Strings become text nodes. */
export function h(tag: string, ...children: Child[]): HTMLElement {
  const [name = "div", ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  element.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return element;
}

export function set<E extends Element>(element: E, attributes: Record<string, string | number>): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Its label names it across redraws, unless `key` does. */
export function button(tag: string, label: string, onClick: () => void, key = label): HTMLElement {
  const element = set(h(tag, label), { "data-key": key });
  element.addEventListener("click", onClick);
  return element;
}

export function field(
  label: string,
  attributes: Record<string, string | number>,
  onChange: (input: HTMLInputElement) => void,
): HTMLInputElement {
  const input = document.createElement("input");
  set(input, { "aria-label": label, "data-key": label, spellcheck: "false", ...attributes });
  const commit = (): void => {
    // Removing a half-edited field in a redraw takes its focus too.
    if (isRedrawing || input.value === input.defaultValue || !input.checkValidity()) return;
    input.defaultValue = input.value;
    onChange(input);
  };
  // `change` alone would miss text that a redraw carried over.
  for (const type of ["change", "blur"]) input.addEventListener(type, commit);
  input.addEventListener("keydown", ({ key }) => key === "Enter" && input.reportValidity() && commit());
  return input;
}

const toggledSections = new Map<string, boolean>();

/** A section that stays as the person left it. */
export function section(key: string, isOpen: boolean, title: Child[], ...content: Child[]): HTMLElement {
  const summary = set(h("summary", ...title), { "data-key": key });
  const details = h("details", summary, ...content) as HTMLDetailsElement;
  details.open = toggledSections.get(key) ?? isOpen;
  summary.addEventListener("click", () => toggledSections.set(key, !details.open));
  return details;
}

let isRedrawing = false;

/** Replaces an element's children, keeping the focus and what was being typed. */
export function redraw(parent: HTMLElement, ...children: Child[]): void {
  const focused = document.activeElement;
  const key = document.hasFocus() && parent.contains(focused) ? focused?.getAttribute("data-key") : null;
  isRedrawing = true;
  parent.replaceChildren(...h("div", ...children).childNodes);
  isRedrawing = false;
  const successor = [...parent.querySelectorAll<HTMLElement>("[data-key]")].find(
    ({ dataset }) => dataset.key === key,
  );
  successor?.focus({ preventScroll: true });
  if (focused instanceof HTMLInputElement && successor instanceof HTMLInputElement) {
    if (focused.value !== focused.defaultValue) successor.value = focused.value;
    if (focused.type === "text") successor.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
}
