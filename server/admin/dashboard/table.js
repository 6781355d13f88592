// A filtered, paged table that is refreshed in place, so that it keeps the focus, a selection and a click.
import { byId, find, make, onPress, setText, setUsable } from "./dom.js";
import { count } from "./format.js";

/**
 * @template Item
 * @typedef {object} Column
 * @property {string} heading
 * @property {string} [className] In a narrow card, an "extra" goes on a second line, and a "labelled" one takes its heading along.
 * @property {(item: Item) => string} text
 * @property {(item: Item) => string} [tone] Makes it a badge.
 * @property {(item: Item) => unknown} [press] Makes it a button.
 * @property {(item: Item) => string} [label] The button's whole name, for a screen reader.
 * @property {(item: Item) => boolean} [isOffered] Without it, every row has the button.
 * @property {boolean} [isDangerous]
 */

/**
 * @template Item
 * @typedef {object} Plan
 * @property {string} id Of the card that it goes in. Its filter is `${id}-filter`.
 * @property {number} pageSize
 * @property {string} empty What it says with no items.
 * @property {(item: Item) => string} key
 * @property {(item: Item) => string[]} words What the filter searches.
 * @property {(item: Item) => boolean} [isChosen]
 * @property {Column<Item>[]} columns
 */

// Such as the zero-width space, which comes along with a pasted code or address.
const invisible = /\p{Cf}/gu;

/** @param {string} heading @param {string | undefined} className @param {Node | string} content */
export function makeCell(heading, className, content) {
  const cell = make("td", className, content);
  cell.dataset.heading = heading;
  return cell;
}

/** @template Item */
class TableRow {
  /** @param {Plan<Item>} plan @param {Item} item */
  constructor(plan, item) {
    this.plan = plan;
    this.item = item;
    this.element = make("tr");
    this.contents = plan.columns.map(({ heading, className, tone, press, isDangerous }) => {
      const content = press ? make("button", isDangerous ? "danger command" : "") : make("bdi", tone ? "badge" : "");
      if (press) onPress(content, () => press(this.item));
      this.element.append(makeCell(heading, className, content));
      return content;
    });
  }

  /** @param {Item | undefined} current Undefined once the item has gone. */
  show(current) {
    const item = (this.item = current || this.item);
    this.element.classList.toggle("gone", !current);
    if (this.plan.isChosen) this.element.classList.toggle("chosen", this.plan.isChosen(item));
    this.plan.columns.forEach(({ text, tone, press, label, isOffered }, index) => {
      const content = this.contents[index];
      setText(content, text(item), tone && tone(item));
      if (press) setUsable(content, Boolean(current));
      if (isOffered) content.hidden = !isOffered(item);
      if (label) content.setAttribute("aria-label", label(item));
    });
  }
}

/** @template Item */
export class Table {
  /** @param {Plan<Item>} plan */
  constructor(plan) {
    /** @type {Item[]} */
    this.items = [];
    /** @type {Map<string, TableRow<Item>>} */
    this.rows = new Map();
    this.page = 0;
    this.isPointedAt = false;
    this.body = make("tbody");
    this.empty = make("p", "empty");
    this.range = make("span");
    this.back = make("button", "", "Previous");
    this.forward = make("button", "", "Next");
    this.pager = make("div", "pager", this.range, this.back, this.forward);
    this.plan = plan;
    this.filter = find(`${plan.id}-filter`, HTMLInputElement);
    const headings = plan.columns.map(({ heading, className, isDangerous }) =>
      make("th", className, make("span", isDangerous ? "unseen" : "", heading)));
    this.table = make("table", "", make("thead", "", make("tr", "", ...headings)), this.body);
    this.table.setAttribute("aria-label", plan.id);
    byId(plan.id).append(this.table, this.empty, this.pager);

    this.filter.addEventListener("input", () => this.turnTo(0));
    onPress(this.back, () => this.turnTo(this.page - 1));
    onPress(this.forward, () => this.turnTo(this.page + 1));
    this.body.addEventListener("pointerenter", () => (this.isPointedAt = true));
    this.body.addEventListener("pointerleave", () => (this.isPointedAt = false));
  }

  /** @param {Item[]} [items] */
  show(items = this.items) {
    this.items = items;
    this.draw(this.isInUse());
  }

  /** @param {string} text */
  search(text) {
    this.filter.value = text;
    this.turnTo(0);
    this.filter.focus();
  }

  /** @param {number} page */
  turnTo(page) {
    this.page = page;
    this.draw(false);
  }

  isInUse() {
    const selection = getSelection();
    const holdsSelection = selection !== null && selection.type === "Range" && this.body.contains(selection.anchorNode);
    return this.isPointedAt || holdsSelection || this.body.querySelector(":focus-visible") !== null;
  }

  matches() {
    const terms = this.filter.value.normalize("NFKC").replace(invisible, "").toLowerCase().split(/\s+/);
    return this.items.filter((item) => {
      const words = this.plan.words(item).join(" ").replace(invisible, "").toLowerCase();
      return terms.every((term) => words.includes(term));
    });
  }

  /** @param {boolean} keepsPlaces No row moves: one that has gone is struck out, and a new one goes last. */
  draw(keepsPlaces) {
    const { key, pageSize } = this.plan;
    const matches = this.matches();
    const lastPage = Math.max(0, Math.ceil(matches.length / pageSize) - 1);
    this.page = Math.min(this.page, lastPage);
    const first = this.page * pageSize;
    const onPage = matches.slice(first, first + pageSize);
    const keys = new Set([...(keepsPlaces ? this.rows.keys() : []), ...onPage.map(key)]);
    this.arrange([...keys].slice(0, pageSize));

    this.table.hidden = this.rows.size === 0;
    this.empty.hidden = this.rows.size > 0;
    setText(this.empty, this.items.length === 0 ? this.plan.empty : "Nothing matches the filter.");
    this.pager.hidden = lastPage === 0;
    setText(this.range, `${count(first + 1)}–${count(first + onPage.length)} of ${count(matches.length)}`);
    setUsable(this.back, this.page > 0);
    setUsable(this.forward, this.page < lastPage);
  }

  /** @param {string[]} keys */
  arrange(keys) {
    const items = new Map(this.items.map((item) => [this.plan.key(item), item]));
    const before = this.rows;
    for (const [key, row] of before) if (!keys.includes(key)) row.element.remove();
    this.rows = new Map();
    keys.forEach((key, index) => {
      const row = before.get(key) || new TableRow(this.plan, /** @type {Item} */ (items.get(key)));
      row.show(items.get(key));
      const occupant = this.body.children.item(index);
      if (occupant !== row.element) this.body.insertBefore(row.element, occupant);
      this.rows.set(key, row);
    });
  }
}
