import { sentence } from "../words.js";
import { credentialFields, credentialsIn, detailList, openDialog, paragraph } from "./dialog.js";

/** Resolves to the pit boss's credentials, or to null if the dialog is closed without them. */
export function askApproval(matter, details, complaint, username) {
  return new Promise((resolve) => {
    let approver = null;
    openDialog({
      title: "Pit boss's approval",
      kind: "approval",
      body: [paragraph(sentence(matter)), detailList(details), credentialFields(username)],
      complaint,
      buttons: { approve: "Approve" },
      submit(fields) {
        approver = credentialsIn(fields);
      },
    }).addEventListener("close", () => resolve(approver));
  });
}
