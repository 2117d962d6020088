// Starts the page, or says why it cannot start. It is no module, so it runs even where modules do not load.

document.documentElement.classList.toggle(
  "embed",
  !/^(0|off|false|no)$/i.test(new URLSearchParams(location.search).get("embed") ?? "no"),
);

// The engine is most of the download, so it comes and is compiled while the page and its scripts do.
const engine = fetch("engine/fingerspell_bg.wasm").then(compile);
const scripts = import("./main.js");
// A failure is told below, when they are wanted.
Promise.allSettled([engine, scripts]);

document.addEventListener("DOMContentLoaded", () => {
  scripts
    .then((main) => main.start(engine))
    .catch((error) => {
      let cause = `The hand could not be loaded (${error.message}). Check the connection and reload, or update the browser.`;
      if (location.protocol === "file:") {
        cause = "This page must come from a web server. It cannot be opened as a file.";
      } else if (origin === "null") {
        cause = "This frame's sandbox needs allow-same-origin as well as allow-scripts.";
      } else if (typeof WebAssembly === "undefined") {
        cause = "The hand needs WebAssembly, which this browser lacks or has switched off.";
      }
      const trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));
      trouble.textContent = cause;
      trouble.hidden = false;
    });
});

/**
 * Compiles while it downloads, unless the host gives the file the wrong type.
 * @param {Response} response
 */
async function compile(response) {
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
