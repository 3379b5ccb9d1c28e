import { store } from "../app.js";
import { h } from "../dom.js";
import { sentence } from "../words.js";
import { credentialsIn, detailList, openDialog, paragraph, signatureFields } from "./dialog.js";

/** Resolves to the pit boss's credentials, or to null if the dialog is closed without them. */
export function askApproval(matter, details, complaint, username, ended) {
  const asked = "Waiting for the pit. A pit boss can also approve it here.";
  return new Promise((resolve) => {
    let approver = null;
    const dialog = openDialog({
      title: "Pit boss's approval",
      kind: "approval",
      body: [
        paragraph(sentence(matter)),
        detailList(details),
        store.state.table.requests && h("p", { class: "doubt" }, asked),
        signatureFields(username),
      ],
      complaint,
      buttons: { approve: "Approve" },
      submit(fields) {
        approver = credentialsIn(fields);
      },
    });
    dialog.addEventListener("close", () => resolve(approver));
    ended.addEventListener("abort", () => dialog.close());
  });
}
