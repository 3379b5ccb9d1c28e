// Starts practice: the terminal's store, keys and views, without its link to a table.

import { store } from "../terminal/app.js";
import { patch } from "../terminal/dom.js";
import { listen } from "../terminal/input/listen.js";
import { cardFaces } from "../terminal/views/card_faces.js";
import { installCommands } from "./commands.js";
import { followState, resumeRun } from "./link.js";
import { screenView } from "./screen.js";

function draw() {
  document.body.dataset.stage = store.state.practice.stage;
  patch(document.querySelector("#terminal"), screenView(store.state));
}

function start() {
  patch(document.body.appendChild(document.createElement("div")), cardFaces());
  installCommands();
  listen();
  store.subscribe(draw);
  store.subscribe(followState);
  resumeRun();
}

if (!document.querySelector("#too-old")) start();
