// Starts the terminal, and draws it whenever the state is published.

import { chime } from "../requests/chime.js";
import { frames, store, sync } from "./app.js";
import { showLockScreen } from "./dialogs/access.js";
import { askApproval } from "./dialogs/approval.js";
import { patch } from "./dom.js";
import { listen } from "./input/listen.js";
import { lock } from "./model/answers.js";
import { toSign } from "./model/requests.js";
import { phase } from "./model/state.js";
import { paintPictures } from "./pictures.js";
import { cardFaces } from "./views/card_faces.js";
import { consoleView } from "./views/console.js";
import { feltView } from "./views/felt.js";
import { headerView } from "./views/header.js";

const root = document.querySelector("#terminal");
let announced = [];

function draw() {
  const { state } = store;
  Object.assign(document.body.dataset, {
    phase: phase(state),
    link: state.isOnline ? "up" : "down",
    saved: !state.pending && !state.draft?.unsent.length,
  });
  const isShown = state.table && !state.lockScreen;
  patch(root, isShown ? [headerView(state), feltView(state), consoleView(state)] : []);
  paintPictures();
  showLockScreen();
  const wanted = toSign(state).map(({ seen }) => seen);
  if (state.hasSound && wanted.some((seen) => !announced.includes(seen))) chime();
  announced = wanted;
}

function start() {
  patch(document.body.appendChild(document.createElement("div")), cardFaces());
  store.useThisTab();
  if (store.state.owesLock) store.apply(lock);
  listen();
  store.subscribe(draw);
  sync.run({ askApproval, reload: () => location.reload(), report: (error) => reportError(error) });
  frames.run((error) => reportError(error));
  store.publish();
}

// browser_check.js has run by now, and its notice is all that an old browser shows.
if (!document.querySelector("#too-old")) start();
