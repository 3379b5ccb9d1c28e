// Tells whoever has too old a browser. It is no module, and keeps to old syntax, so that such a
// browser can run it. It tries the newest features that the other scripts and the styles need.

if (
  !(
    typeof AbortSignal === "function" &&
    AbortSignal.timeout &&
    Array.prototype.findLast &&
    HTMLFormElement.prototype.requestSubmit &&
    window.HTMLDialogElement &&
    window.reportError &&
    CSS.supports("selector(:has(*)) and (height: 1dvh) and (overflow: clip)")
  )
) {
  const notice = document.createElement("p");
  notice.id = "too-old";
  notice.className = "notice bad";
  notice.setAttribute("role", "alert");
  notice.textContent =
    "This browser is too old for Dealer Assist. Use Chrome or Edge 108, Firefox 121, Safari 16.4, or later.";
  const page = document.querySelector("main") || document.body;
  page.insertBefore(notice, page.firstChild);
}
