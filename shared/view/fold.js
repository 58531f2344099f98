// Where the host has a full screen, the view starts short inline, with the rest behind a button.

import { host, toggleFullScreen } from "./bridge.js";
import { button, el } from "./elements.js";

/** Claude's directory allows this much. */
const MOST_INLINE_PIXELS = 500;

const canGoFullScreen = () => host.context.availableDisplayModes?.includes("fullscreen");

export function fullScreenButton() {
  const label = [el("span.to-full", "Full screen"), el("span.to-inline", "Exit full screen")];
  return canGoFullScreen() && button("button", label, toggleFullScreen);
}

/** Any choice opens it, since what that changes may lie below the fold. So does the keyboard's focus. */
export function foldIfLong(/** @type {HTMLElement} */ main) {
  if (!canGoFullScreen() || host.context.displayMode === "fullscreen") return;
  const bar = el("div.fold", button("button", "Show all in full screen", toggleFullScreen));
  // The frame may have no width yet, and so the content no height.
  const observer = new ResizeObserver(() => main.classList.toggle("folded", main.scrollHeight > MOST_INLINE_PIXELS));

  function unfold() {
    observer.disconnect();
    main.classList.remove("folded");
    main.scrollTop = 0;
  }
  main.style.setProperty("--fold", `${MOST_INLINE_PIXELS}px`);
  main.addEventListener("click", unfold);
  main.addEventListener("focusin", ({ target }) => {
    const isByKeyboard = /** @type {HTMLElement} */ (target).matches(":focus-visible");
    if (isByKeyboard && !bar.contains(/** @type {Node} */ (target))) unfold();
  });
  observer.observe(/** @type {Element} */ (main.firstElementChild));
  main.append(bar);
}
