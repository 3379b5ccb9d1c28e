// @ts-check
// Forms for the shoe: shuffles, new decks and burns.

import { cardSpelled } from "../model/card_reader.js";
import { cardName } from "../words.js";
import { cardField, choice, choices, noteField, paragraph, textIn } from "./dialog.js";
import { recordingDialog } from "./recording.js";

/** @import { Table } from "../model/api_types.js" */

/** @param {Table} table */
const cardsLeft = ({ shoe }) => paragraph(`Cards left: ${shoe.left} of ${shoe.size}.`);

/** @param {FormData} fields */
function cardIn(fields) {
  const text = textIn(fields, "card").trim();
  const card = cardSpelled(text.toLowerCase());
  return { card: card ?? text, name: card ? `the ${cardName(card)}` : text || "not known" };
}

export function shuffleShoe() {
  recordingDialog(({ table }) => ({
    title: "Shuffle",
    body: [
      paragraph("Record this only when every card is back in the shoe and shuffled."),
      cardsLeft(table),
    ],
    buttons: { shuffle: "The shoe is shuffled" },
    submit: (send) => send("shuffle", {}, { done: "Shuffle recorded." }),
  }));
}

export function changeDeck() {
  recordingDialog(() => ({
    title: "Change the deck",
    body: paragraph("Record this when the old cards are off the table and the new are shuffled."),
    buttons: { change: "New cards are in" },
    submit: (send) => send("deck-change", {}, { done: "Deck change recorded." }),
  }));
}

export function burnCard() {
  recordingDialog(({ table }) => ({
    title: "Burn a card",
    body: [
      paragraph("Leave this empty for a card burned face down. An exposed card needs approval."),
      cardField("Exposed card, such as Qh", "card"),
      cardsLeft(table),
    ],
    buttons: { burn: "Burn" },
    submit(send, fields) {
      const { card, name } = cardIn(fields);
      return send("burn", { card }, { done: "Burn recorded.", details: [`The card is ${name}`] });
    },
  }));
}

export function amendBurn() {
  recordingDialog(({ table }) => {
    const burned = [...new Set(table.shoe.burned)];
    if (!burned.length) return null;
    const options = burned.map((card) =>
      choice("radio", "was", card, cardName(card), card === burned.at(-1)),
    );
    return {
      title: "Correct a burn",
      body: [
        choices("Recorded as", options),
        cardField("It really was (empty if not known)", "card", { autofocus: true }),
        noteField("Reason", "reason", { required: true, value: "The card was keyed wrongly" }),
      ],
      buttons: { amend: "Correct the burn" },
      submit(send, fields) {
        const [was, reason] = [textIn(fields, "was"), textIn(fields, "reason")];
        const { card, name } = cardIn(fields);
        const details = [reason, `The card is ${name}, and not the ${cardName(was)}`];
        return send("burn-amendment", { was, card, reason }, { done: "Burn corrected.", details });
      },
    };
  });
}
