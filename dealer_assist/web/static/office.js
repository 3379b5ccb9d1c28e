// Small comforts for the office pages. Each page also works without them.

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
for (const table of document.querySelectorAll("table.count[data-currency]")) {
  const { locale, currency } = table.dataset;
  const digits = Number(table.dataset.digits);
  const language = locale.replaceAll("_", "-");
  const money = new Intl.NumberFormat(language, {
    style: "currency",
    currency,
    minimumFractionDigits: digits,
  });
  const worth = (input) => {
    const typed = input.value.trim();
    if (input.dataset.value) {
      const count = Number(typed.replace(/\D/g, ""));
      const isPlain = /^\d*$/.test(typed) || typed === count.toLocaleString(language);
      return isPlain ? count * Number(input.dataset.value) : Number.NaN;
    }
    const amount = new RegExp(`^(\\d*)(?:\\${input.dataset.point}(\\d{0,${digits}}))?$`).exec(
      typed,
    );
    return amount ? Number(amount[1] + (amount[2] ?? "").padEnd(digits, "0")) : Number.NaN;
  };
  const showTotal = () => {
    const total = [...table.querySelectorAll("input")].reduce((sum, each) => sum + worth(each), 0);
    table.querySelector("output").value = Number.isNaN(total)
      ? "–"
      : money.format(total / 10 ** digits);
  };
  table.addEventListener("input", showTotal);
  showTotal();
}
