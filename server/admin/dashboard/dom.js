// Finding and making elements. Text enters the page only as text nodes, so that a name is never markup.

/** @template {HTMLElement} Kind @param {string} id @param {new () => Kind} kind */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}.`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} [className] @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Leaves unchanged text alone, since writing it again would drop a selection.
 * @param {HTMLElement} element @param {string} text @param {string} [tone] A colour of style.css.
 */
export function setText(element, text, tone) {
  if (element.textContent !== text) element.textContent = text;
  if (tone !== undefined) element.dataset.tone = tone;
}

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {HTMLElement} button @param {boolean} isUsable
 */
export function setUsable(button, isUsable) {
  button.setAttribute("aria-disabled", String(!isUsable));
}

/** @param {HTMLElement} button @param {() => unknown} act */
export function onPress(button, act) {
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") act();
  });
}
