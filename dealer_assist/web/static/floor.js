// Keeps the floor page current, and says so when it cannot.

const REFRESH_MS = 3000;
const floor = document.getElementById("floor");
const offline = document.getElementById("floor-offline");
let shown = null;

async function refresh() {
  // Outside the `try`, so that a browser without it does not blame the server.
  const signal = AbortSignal.timeout(10_000);
  try {
    const response = await fetch(floor.dataset.source, { signal });
    // Signed out by idleness: the page itself leads to the sign-in and back.
    if (response.status === 401) window.location.reload();
    offline.hidden = response.ok;
    const markup = response.ok ? await response.text() : shown;
    if (markup !== shown) floor.innerHTML = markup;
    shown = markup;
  } catch {
    offline.hidden = false;
  }
  setTimeout(refresh, REFRESH_MS);
}

setTimeout(refresh, REFRESH_MS);
