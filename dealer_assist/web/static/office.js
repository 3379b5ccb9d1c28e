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
