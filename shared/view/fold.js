// Where the host has a full screen, the view starts short inline, with the rest behind a button.

import { host, toggleFullScreen } from "./bridge.js";
import { button, el, main } from "./elements.js";

/** Claude's directory allows this much. */
const MOST_INLINE_PIXELS = 500;

const canGoFullScreen = () => host.context.availableDisplayModes?.includes("fullscreen");
const isInline = () => host.context.displayMode !== "fullscreen";

/** The frame may have no width at first, and so the content no height. */
const lengthWatcher = new ResizeObserver(() => main.classList.toggle("folded", main.scrollHeight > MOST_INLINE_PIXELS));

function unfold() {
  lengthWatcher.disconnect();
  main.classList.remove("folded");
  main.scrollTop = 0;
}

async function switchMode() {
  const wasInline = isInline();
  await toggleFullScreen();
  if (wasInline && isInline()) unfold();
  // The button that was pressed may be hidden now.
  const buttons = /** @type {HTMLElement[]} */ ([...main.querySelectorAll("button.mode")]);
  buttons.find((other) => other.checkVisibility())?.focus();
}

export function fullScreenButton() {
  const label = [el("span.to-full", "Full screen"), el("span.to-inline", "Exit full screen")];
  return canGoFullScreen() && button("button.mode", label, switchMode);
}

/** @param {HTMLElement} drawnReply */
export function foldIfLong(drawnReply) {
  unfold();
  if (!canGoFullScreen()) return;
  main.style.setProperty("--fold", `${MOST_INLINE_PIXELS}px`);
  main.append(el("div.fold", button("button.mode", "Show all in full screen", switchMode)));
  lengthWatcher.observe(drawnReply);
}

/** @type {(controls: string) => (event: Event) => void} */
const unfoldOn = (controls) => (event) => {
  if (isInline() && /** @type {Element} */ (event.target).closest(controls)) unfold();
};

// What a choice changes may lie below the fold, and so may the keyboard's next stop.
main.addEventListener("click", unfoldOn("button:not(.mode, .book), select, summary"));
main.addEventListener("focusin", unfoldOn(":focus-visible:not(.mode)"));
