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

/** @type {WeakSet<Element>} */
const unusable = new WeakSet();
let areCommandsLocked = false;

/** @param {Element} button */
export const isUsable = (button) => !unusable.has(button) && !(areCommandsLocked && button.classList.contains("command"));

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {Element} button
 */
const showUsable = (button) => button.setAttribute("aria-disabled", String(!isUsable(button)));

/** @param {HTMLElement} button @param {boolean} usable */
export function setUsable(button, usable) {
  if (usable) unusable.delete(button);
  else unusable.add(button);
  showUsable(button);
}

/** @param {boolean} areLocked While true, no button of the class "command" is usable. */
export function lockCommands(areLocked) {
  areCommandsLocked = areLocked;
  document.querySelectorAll(".command").forEach(showUsable);
}

/** @param {HTMLElement} button @param {() => unknown} act */
export function onPress(button, act) {
  button.addEventListener("click", () => {
    if (isUsable(button)) act();
  });
}
