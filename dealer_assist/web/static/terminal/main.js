import { showBarrier } from "./dialogs/access.js";
import { patch } from "./dom.js";
import { listen } from "./input.js";
import { keepInStep } from "./link/sync.js";
import { changed, onChange, phase, state, useThisTab } from "./model/state.js";
import { cardFaces } from "./views/card_faces.js";
import { consoleView } from "./views/console.js";
import { feltView } from "./views/felt.js";
import { headerView } from "./views/header.js";
import { messageView } from "./views/message.js";

const root = document.querySelector("#terminal");

function draw() {
  Object.assign(document.body.dataset, {
    phase: phase(),
    link: state.isOnline ? "up" : "down",
    saved: !state.pending && !state.draft?.unsent.length,
  });
  const isShown = state.table && !state.barrier;
  patch(root, isShown ? [headerView(), feltView(), consoleView(messageView())] : []);
  showBarrier();
}

patch(document.body.appendChild(document.createElement("div")), cardFaces());
useThisTab();
if (state.owesLock) state.barrier = "locked";
listen();
onChange(draw);
changed();
keepInStep();
