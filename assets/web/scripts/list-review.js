// What was read from a list, to be ticked, edited and filtered.

import { byId, make, onClick, say } from "./dom.js";

/** @import { Draft, DraftItem, ListCommand, ListOptions } from "./types.js" */

/** Rows that are made at a time. A list may have thousands. */
const BATCH = 200;
const SEPARATORS = [
  ["", "Automatic"],
  ["tab", "Tab"],
  [",", "Comma"],
  [";", "Semicolon"],
  [" - ", "Dash"],
  [":", "Colon"],
  ["space", "Space"],
  ["none", "Nothing"],
];

/**
 * Returns the function that shows a draft.
 * @param {import("./store.js").Store} store
 * @returns {(draft: Draft | null) => void}
 */
export function bindReview(store) {
  const send = (/** @type {ListCommand} */ list) => store.send({ list });
  const asWritten = byId("as-written", HTMLInputElement);
  /** @type {Draft | null} */
  let shown = null;
  let most = BATCH;
  const readAs = (/** @type {Partial<ListOptions>} */ change) => send({ readAs: { ...shown?.options, ...change } });

  /** @param {Draft | null} draft */
  function show(draft) {
    if (draft?.file !== shown?.file) most = BATCH;
    shown = draft;
    byId("review").hidden = !draft;
    byId("as-written-row").hidden = !draft?.options;
    asWritten.checked = !!draft?.options?.asWritten;
    showMenus(draft ? menus(draft, readAs, send) : []);
    const items = draft?.items ?? [];
    showItems(items.slice(0, most), send);
    byId("more-items").hidden = items.length <= most;
    say("more-items", `Show more of the other ${items.length - most}`);
  }

  asWritten.addEventListener("change", () => readAs({ asWritten: asWritten.checked }));
  onClick("tick-all", () => send({ tickAll: true }));
  onClick("tick-none", () => send({ tickAll: false }));
  onClick("more-items", () => {
    most *= 2;
    show(shown);
  });
  return show;
}

/** @typedef {{label: string, values: string[][], chosen: string, choose: (value: string) => void}} Menu */

/**
 * @param {Draft} draft
 * @param {(change: Partial<ListOptions>) => void} readAs
 * @param {(command: ListCommand) => void} send
 * @returns {Menu[]}
 */
function menus({ layout, groups, options, isText }, readAs, send) {
  const read = layout.columns.filter((column) => column.isRead);
  const several = read.map((column) => column.number).join();
  /** @type {Menu[]} */
  const all = [
    {
      label: "Sheet",
      values: layout.sheets.map((name) => [name, name]),
      chosen: layout.sheet,
      choose: (sheet) => readAs({ sheet, columns: [] }),
    },
    {
      label: "Words from",
      values: [
        ...layout.columns.map(({ number, name }) => [String(number), name]),
        ...(read.length > 1 ? [[several, `${read.length} columns`]] : []),
        ...(read.length < layout.columns.length ? [["all", "every column"]] : []),
      ],
      chosen: several,
      choose: (columns) => readAs({ columns: columns.split(",") }),
    },
    ...groups.map(({ name, values, chosen }) => ({
      label: name,
      values: [["", "All"], ...values.map((value) => [value, value])],
      chosen,
      choose: (/** @type {string} */ value) => send({ filter: [name, value] }),
    })),
    {
      label: "Between cells",
      values: isText ? SEPARATORS : [],
      chosen: options?.separator ?? "",
      choose: (separator) => readAs({ separator: separator || null, columns: [] }),
    },
  ];
  return all.filter((menu) => menu.values.length > 1);
}

/**
 * The menu that had the focus has it again.
 * @param {Menu[]} menus
 */
function showMenus(menus) {
  const box = byId("list-choices");
  const focused = box.contains(document.activeElement) ? document.activeElement?.ariaLabel : null;
  const selects = menus.map(({ label, values, chosen, choose }) => {
    const options = values.map(([value, name]) => make("option", { value, selected: value === chosen }, name ?? ""));
    const select = make("select", { ariaLabel: label, onchange: () => choose(select.value) }, ...options);
    return select;
  });
  box.replaceChildren(...selects.map((select) => make("label", {}, select.ariaLabel ?? "", select)));
  selects.find((select) => select.ariaLabel === focused)?.focus({ preventScroll: true });
}

/**
 * Rows are changed in place, so that a field keeps its focus and its caret.
 * @param {DraftItem[]} items
 * @param {(command: ListCommand) => void} send
 */
function showItems(items, send) {
  const list = byId("list-items");
  while (list.children.length > items.length) list.lastElementChild?.remove();
  while (list.children.length < items.length) {
    const fields = [
      make("input", { type: "checkbox" }),
      make("input", { type: "text", spellcheck: false, autocapitalize: "none" }),
    ];
    list.append(make("li", {}, ...fields, make("p", {})));
  }
  items.forEach(({ index, text, ticked, remark, problem }, place) => {
    const [tick, field, note] = list.children[place]?.children ?? [];
    if (!(tick instanceof HTMLInputElement && field instanceof HTMLInputElement && note)) return;
    Object.assign(tick, {
      checked: ticked,
      ariaLabel: `Ask ${text}`,
      onchange: () => send({ tick: [index, tick.checked] }),
    });
    Object.assign(field, { ariaLabel: `Entry ${place + 1}`, oninput: () => send({ edit: [index, field.value] }) });
    if (field.value !== text) field.value = text;
    note.className = problem ? "warning" : "weak";
    note.textContent = problem ? `left out: ${problem}` : remark;
  });
}
