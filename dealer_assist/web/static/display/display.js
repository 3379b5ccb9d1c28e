// @ts-check
// Keeps a player display current and filling its screen, and says so when it has lost the server.

const POLL_MS = 1500;
const PATIENCE_MS = 5000;
const display = /** @type {HTMLElement} */ (document.getElementById("display"));
const lost = /** @type {HTMLElement} */ (document.getElementById("lost"));
let shown = "";

/** Sets the largest type at which everything fits, since nobody can scroll. */
function fit() {
  const main = display.querySelector("main");
  for (let size = 3.2; size > 1; size -= 0.04) {
    document.documentElement.style.fontSize = `${size}vmin`;
    if (!main || (main.scrollHeight <= main.clientHeight && main.scrollWidth <= main.clientWidth)) {
      return;
    }
  }
}

/** @returns {Promise<string>} Empty if the server did not answer as it should. */
async function fetchMarkup() {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    // A redirect leads to a sign-in page, which must never appear here.
    const response = await fetch(display.dataset.source ?? "", { signal, redirect: "error" });
    return response.ok ? await response.text() : "";
  } catch {
    return "";
  }
}

async function refresh() {
  const markup = await fetchMarkup();
  lost.hidden = markup !== "";
  if (markup !== shown) {
    display.innerHTML = shown = markup;
    fit();
  }
  setTimeout(refresh, POLL_MS);
}

window.addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
refresh();
