// Small comforts for the office pages. Each page also works without them.

import { moneyText, parseAmount, parseCount } from "./terminal/model/amounts.js";

// The server records a double click once, but would count a wrong password twice.
const DOUBLE_CLICK_MS = 1500;
for (const form of document.querySelectorAll("form[method=post]")) {
  let sentAt = -DOUBLE_CLICK_MS;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
}

// On a phone the menu scrolls sideways.
const current = document.querySelector(".masthead [aria-current]");
current?.closest("nav").scrollTo(current.offsetLeft - window.innerWidth / 3, 0);

for (const button of document.querySelectorAll("[data-print]")) {
  button.addEventListener("click", () => window.print());
}

// A running total under a count. It shows a dash for what only the server can read.
for (const table of document.querySelectorAll("table.count[data-format]")) {
  const format = JSON.parse(table.dataset.format);
  const worth = ({ value, dataset }) =>
    dataset.value
      ? (parseCount(format, value) ?? Number.NaN) * Number(dataset.value)
      : (parseAmount(format, value) ?? Number.NaN);
  const showTotal = () => {
    const total = [...table.querySelectorAll("input")].reduce((sum, each) => sum + worth(each), 0);
    table.querySelector("output").value = Number.isSafeInteger(total)
      ? moneyText(format, total)
      : "–";
  };
  table.addEventListener("input", showTotal);
  showTotal();
}

// A long report keeps this page on the screen until it is ready, so the page shows how far it is.
const working = document.getElementById("working");
const PROGRESS_MS = 1000;
const QUIET_LOOKS = 30;
let nextLook;

async function showProgress(looksLeft) {
  const { percent = null } = await fetch(working.dataset.source)
    .then((response) => response.json())
    .catch(() => ({}));
  working.hidden = percent === null;
  working.querySelector("progress").value = percent ?? 0;
  working.querySelector("span").textContent = `${percent}%`;
  if (looksLeft || !working.hidden) lookSoon(working.hidden ? looksLeft - 1 : QUIET_LOOKS);
}

function lookSoon(looksLeft) {
  clearTimeout(nextLook);
  nextLook = setTimeout(showProgress, PROGRESS_MS, looksLeft);
}

document.addEventListener("click", ({ target }) => {
  if (working && target.closest("a, form[method=get] button")) lookSoon(QUIET_LOOKS);
});
