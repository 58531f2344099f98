// What every state of the view must be, whatever it shows.

import assert from "node:assert/strict";

/**
 * Runs in the view: the texts whose contrast is under WCAG AA's 4.5, in either theme.
 * @param {HTMLElement} root
 */
function faintTexts(root) {
  const linear = (/** @type {number} */ share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4);
  function luminance(/** @type {string} */ colour) {
    const [red, green, blue] = (colour.match(/[\d.]+/g) ?? []).map((channel) => linear(Number(channel) / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }
  /** @type {(node: Element) => string} */
  function backgroundOf(node) {
    const colour = globalThis.getComputedStyle(node).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? backgroundOf(/** @type {Element} */ (node.parentElement)) : colour;
  }
  function contrastOf(/** @type {Element} */ node) {
    const { fill, color } = globalThis.getComputedStyle(node);
    const shades = [node.matches("svg *") ? fill : color, backgroundOf(node)].map((colour) => luminance(colour) + 0.05);
    return Math.max(...shades) / Math.min(...shades);
  }
  const hasText = (/** @type {Element} */ node) => [...node.childNodes].some((child) => child.nodeName === "#text");
  const texts = [...root.querySelectorAll("main *:not(title)")].filter(hasText);
  const { theme: before } = root.dataset;
  const faint = ["light", "dark"].flatMap((theme) => {
    root.dataset.theme = theme;
    return texts.filter((node) => contrastOf(node) < 4.5).map((node) => `${theme}: ${node.textContent}`);
  });
  root.dataset.theme = before;
  return faint;
}

/**
 * Runs in the view: the controls that are too small to touch, or too small for their text.
 * @param {HTMLElement} root
 */
function poorTargets(root) {
  const controls = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("button, select, summary")]);
  const isPoor = (/** @type {HTMLElement} */ node) => Math.min(node.offsetWidth, node.offsetHeight) < 44 || node.scrollWidth > node.offsetWidth;
  return controls.filter((node) => node.checkVisibility() && isPoor(node)).map((node) => node.textContent);
}

/** @param {import("playwright-core").FrameLocator} view */
export async function assertLegible(view) {
  const root = view.locator("html");
  assert.doesNotMatch(await view.locator("main").innerText(), /undefined|null|NaN|\[object|HTTP|[a-z]_[a-z]/);
  assert.equal(await root.evaluate((node) => node.scrollWidth - node.clientWidth), 0, "it scrolls sideways");
  assert.deepEqual(await root.evaluate(faintTexts), []);
  assert.deepEqual(await root.evaluate(poorTargets), []);
}
