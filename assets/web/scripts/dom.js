// Finding and making elements. Text only ever goes in as text.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (element));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[NoInfer<Tag>]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Leaves an unchanged text alone, which a screen reader would otherwise say again.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", action);
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** @type {Record<string, string>} */
const TYPES = { gif: "image/gif", mp4: "video/mp4", pdf: "application/pdf", csv: "text/csv", txt: "text/plain" };

/**
 * Hands a file to the browser's downloads. A phone may rename one whose type does not suit its extension.
 * @param {Uint8Array | string} contents
 * @param {string} name
 */
export function save(contents, name) {
  const type = TYPES[name.split(".").at(-1) ?? ""] ?? "application/octet-stream";
  const href = URL.createObjectURL(new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (contents)], { type }));
  make("a", { href, download: name }).click();
  // A browser that asks where to save reads the file only afterwards.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

/**
 * One of the page's own drawings, which a screen reader passes over.
 * @param {string} name
 */
export function icon(name) {
  const [picture, use] = /** @type {[SVGElement, SVGElement]} */ (
    ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag))
  );
  use.setAttribute("href", `#i-${name}`);
  picture.setAttribute("class", "icon");
  picture.ariaHidden = "true";
  picture.append(use);
  return picture;
}

/**
 * Hears each character that is typed outside a field. One that `action` throws on is left to the browser.
 * @param {(key: string) => void} action
 */
export function onKey(action) {
  document.addEventListener("keydown", (event) => {
    const isInField = document.activeElement?.matches('select, textarea, input:is([type="text"], [type="number"])');
    // AltGr, and Option on a Mac, make letters such as ą.
    const makesLetter = event.altKey && /\P{ASCII}/u.test(event.key);
    const isShortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !makesLetter);
    if (isInField || isShortcut || event.key.length !== 1 || document.querySelector("dialog[open]")) return;
    try {
      action(event.key);
      event.preventDefault();
    } catch {
      // It is no sign.
    }
  });
}

/** For work that must not hold up the first frame. A tab that is out of sight has no frames, so it waits only so long. */
export function afterNextFrame() {
  return new Promise((resume) => {
    requestAnimationFrame(() => requestAnimationFrame(resume));
    setTimeout(resume, 1000);
  });
}
