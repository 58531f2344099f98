// Building blocks. Every value enters the page as a text node, so no reply can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

export const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** How figures and dates are written, until the host names a locale. */
export const locales = { numbers: "en", dates: "en-GB" };

/** @param {string | undefined} locale */
export function useLocale(locale) {
  try {
    const [known] = Intl.NumberFormat.supportedLocalesOf(locale ?? []);
    if (known) Object.assign(locales, { numbers: known, dates: known });
  } catch {
    // A malformed locale leaves the defaults.
  }
}

/**
 * @param {string} spec a tag and its classes, as in "p.small"
 * @param {...(Child | Child[])} children
 */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const child of children.flat()) if (child) node.append(child instanceof Node ? child : String(child));
  return node;
}

/**
 * @param {string} spec
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => void} onClick
 */
export function button(spec, label, onClick) {
  const node = /** @type {HTMLButtonElement} */ (el(spec, label));
  node.addEventListener("click", onClick);
  return node;
}

/**
 * A button that is on or off.
 * @param {string} spec
 * @param {Child[]} label
 * @param {{ key: string, isOn: boolean, onClick: () => void }} state `key` names it across redraws
 */
export function toggle(spec, label, { key, isOn, onClick }) {
  const node = button(spec, label, onClick);
  node.dataset.key = key;
  node.ariaPressed = String(isOn);
  return node;
}

/** Replaces a node's children. The keyboard's focus stays on the control with the same `data-key`, or else on the node. */
export function redraw(/** @type {HTMLElement} */ node, /** @type {Child[]} */ children) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const hadFocus = node.contains(focused);
  node.replaceChildren(...el("div", children).childNodes);
  if (!hadFocus) return;
  const controls = /** @type {HTMLElement[]} */ ([...node.querySelectorAll("[data-key]")]);
  node.tabIndex = -1;
  (controls.find((control) => control.dataset.key === focused.dataset.key) ?? node).focus({ preventScroll: true });
}

/** @param {...Child} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(amount: unknown, currency: unknown) => string} */
export function money(amount, currency) {
  if (typeof amount !== "number") return "No price";
  if (typeof currency !== "string" || !/^[A-Z]{3}$/.test(currency)) return String(amount);
  const digits = Number.isInteger(amount) ? 0 : 2;
  return amount.toLocaleString(locales.numbers, { style: "currency", currency, minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** Dates are the traveller's local ones, so no time zone may shift them. */
export function day(/** @type {string} */ iso, /** @type {Intl.DateTimeFormatOptions} */ style = { weekday: "short", day: "numeric", month: "short" }) {
  const date = new Date(`${String(iso).slice(0, 10)}T00:00Z`);
  return Number.isNaN(date.getTime()) ? "" : date.toLocaleDateString(locales.dates, { ...style, calendar: "gregory", timeZone: "UTC" }).replace(",", "");
}

export const FIRST_CARDS = 4;

/** A list that starts short. */
export function cardList(/** @type {string} */ title, /** @type {HTMLElement[]} */ cards) {
  const list = el("ol.cards", cards.slice(0, FIRST_CARDS));
  const more = button("button", `Show ${cards.length - FIRST_CARDS} more`, () => {
    list.append(...cards.slice(FIRST_CARDS));
    more.remove();
    cards[FIRST_CARDS].tabIndex = -1;
    cards[FIRST_CARDS].focus();
  });
  return cards.length > 0 && el("section.stack", el("h2", title), list, cards.length > FIRST_CARDS && more);
}
