// @ts-check
// The areas drawn over the picture, and changing them by mouse, touch or keys.

import { bearing, inPicture, middleOf, movesWith, reshape, shift, WHOLE } from "./areas.js";

/** @import { Area, Change, Point } from "./areas.js" */
/** @typedef {{holder: number, hands: number[], face: string, sure: boolean, x: number, y: number}} Read */

const DRAWN_WIDTH = 1000;
const STEP = 20;
const LONG_STEPS = 10;
const GROWTH = 1.04;
const TURN = Math.PI / 60;
const HANDLE_BEYOND = 450;
/** @type {Record<string, Point>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
/** @type {Record<string, Parameters<typeof reshape>[2]>} */
const RESHAPINGS = {
  "+": { scale: GROWTH },
  "=": { scale: GROWTH },
  "-": { scale: 1 / GROWTH },
  w: { widen: GROWTH },
  n: { widen: 1 / GROWTH },
  l: { turn: -TURN },
  r: { turn: TURN },
};

/**
 * @param {SVGSVGElement} svg
 * @param {{scope: () => string, namesOf: (area: Area) => string[], onChange: () => void}} _
 */
export function createEditor(svg, { scope, namesOf, onChange }) {
  /** @type {Area[]} */
  let areas = [];
  /** @type {Read[]} */
  let reads = [];
  let [chosen, aspect] = [0, 16 / 9];
  /** @type {{grip: string, from: Point, before: Area[]} | null} */
  let drag = null;

  /** @type {(all: Area[]) => Area[]} */
  const moving = (all) => all.filter((area) => movesWith(area, all[chosen], scope()));
  /** @type {(all: Area[]) => Point} */
  const pivot = (all) => middleOf(moving(all).flatMap((area) => area.corners));

  /**
   * A grip is "area 3", "corner 0" or "turn". A corner moves alone.
   * @type {(before: Area[], grip: string, change: Change) => void}
   */
  function apply(before, grip, change) {
    const [kind, corner] = grip.split(" ");
    /** @type {(point: Point, at: number) => Point} */
    const changed = (point, at) =>
      kind !== "corner" ? change(point) : at === Number(corner) ? inPicture(change(point)) : point;
    const after = before.map((area) =>
      moving(before).includes(area) ? { ...area, corners: area.corners.map(changed) } : area,
    );
    // What left the picture could not be taken hold of again.
    if (pivot(after).some((each) => each < 0 || each > WHOLE)) return;
    [areas, reads] = [after, []];
    draw();
    onChange();
  }

  /** @type {(key: string, grip?: string, steps?: number) => boolean} */
  function press(key, grip = "area", steps = 1) {
    if (!areas.length || !(key in ARROWS || key in RESHAPINGS)) return false;
    if (key in ARROWS) {
      const [x, y] = ARROWS[key];
      apply(areas, grip, shift(x * STEP * steps, y * STEP * steps * aspect));
    } else {
      const [left, right] = areas[chosen].corners;
      const across = scope() === "all" ? 0 : bearing(left, right, aspect).angle;
      apply(areas, "area", reshape(pivot(areas), aspect, { ...RESHAPINGS[key], across }));
    }
    return true;
  }

  /** @type {(event: Event) => string} */
  function take(event) {
    const grip = /** @type {SVGElement} */ (event.target).dataset.grip ?? "";
    if (grip.startsWith("area")) chosen = Number(grip.split(" ")[1]);
    draw();
    return grip;
  }

  /** @type {(event: PointerEvent) => Point} */
  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = svg.getBoundingClientRect();
    return [((clientX - left) / width) * WHOLE, ((clientY - top) / height) * WHOLE];
  }

  // Chromium gives an SVG element with a focus listener a Tab stop of its own.
  svg.parentElement?.addEventListener("focusin", take);
  svg.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const wanted = event.key === "Escape" ? `area ${chosen}` : `corner ${Number(event.key) - 1}`;
    /** @type {SVGElement | null} */ (svg.querySelector(`[data-grip="${wanted}"]`))?.focus();
    const steps = event.shiftKey ? LONG_STEPS : 1;
    if (press(event.key.toLowerCase(), take(event), steps)) event.preventDefault();
  });
  svg.addEventListener("pointerdown", (event) => {
    const grip = event.isPrimary && event.button === 0 && take(event);
    if (!grip) return;
    drag = { grip, from: pointOf(event), before: areas };
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const [{ grip, from, before }, to] = [drag, pointOf(event)];
    if (grip !== "turn") return apply(before, grip, shift(to[0] - from[0], to[1] - from[1]));
    const [was, now] = [from, to].map((point) => bearing(pivot(before), point, aspect));
    const [turn, scale] = [now.angle - was.angle, Math.max(now.length / was.length, 0.3)];
    apply(before, grip, reshape(pivot(before), aspect, { turn, scale }));
  });
  for (const end of ["pointerup", "pointercancel"]) {
    svg.addEventListener(end, () => {
      drag = null;
    });
  }

  /** @type {(point: Point) => Point} */
  const drawn = ([x, y]) => [(x / WHOLE) * DRAWN_WIDTH, ((y / WHOLE) * DRAWN_WIDTH) / aspect];

  /** Elements are changed in place, since a new one would lose the focus and any touch. */
  function draw() {
    svg.setAttribute("viewBox", `0 0 ${DRAWN_WIDTH} ${DRAWN_WIDTH / aspect}`);
    const shapes = areas.length ? [...areas.flatMap(shapesOf), ...handles()] : [];
    for (const { x, y, sure } of reads) {
      const [cx, cy] = drawn([x * WHOLE, y * WHOLE]);
      shapes.push(["circle", { cx, cy, r: 3, class: sure ? "read" : "read unsure" }]);
    }
    shapes.forEach(([tag, attributes, text = ""], at) => {
      const old = svg.children[at];
      const isKept = old?.tagName === tag && old.getAttribute("data-grip") === gripIn(attributes);
      const shape = isKept ? old : document.createElementNS(svg.namespaceURI, tag);
      for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
      shape.textContent = text;
      if (!old) svg.append(shape);
      else if (!isKept) old.replaceWith(shape);
    });
    while (svg.children.length > shapes.length) svg.lastElementChild?.remove();
  }

  /** @typedef {[tag: string, attributes: Record<string, unknown>, text?: string]} Shape */

  /** @type {(attributes: Shape[1]) => unknown} */
  const gripIn = (attributes) => attributes["data-grip"] ?? null;
  /** @type {(grip: string, label: string) => Shape[1]} */
  const held = (grip, label) => ({
    "data-grip": grip,
    "aria-label": label,
    role: "button",
    tabindex: 0,
  });

  /** @type {(area: Area, at: number) => Shape[]} */
  function shapesOf(area, at) {
    const [holder, hand] = namesOf(area);
    const style = { class: moving(areas).includes(area) ? "chosen" : "" };
    const points = area.corners.map(drawn).join(" ");
    const [x, y] = drawn(middleOf(area.corners));
    return [
      ["polygon", { ...held(`area ${at}`, `${holder}, ${hand}`), ...style, points }],
      ["text", { x, y: y + 4 }, area.hand ? "" : holder],
      ["text", { x, y: y + 18 }, hand],
    ];
  }

  /** @returns {Shape[]} */
  function handles() {
    const middle = pivot(areas);
    const reach = moving(areas).flatMap((area) => area.corners.map(([x]) => x));
    const side = middle[0] > 0.6 * WHOLE ? Math.min(...reach) : Math.max(...reach);
    const x = side + Math.sign(side - middle[0]) * HANDLE_BEYOND * 0.6;
    const [cx, cy] = drawn([
      Math.min(Math.max(x, HANDLE_BEYOND), WHOLE - HANDLE_BEYOND),
      middle[1],
    ]);
    const corners = scope() === "hand" ? areas[chosen].corners : [];
    return [
      ["circle", { "data-grip": "turn", class: "handle", cx, cy, r: 9 }],
      ...corners.map((corner, at) => {
        const [left, top] = drawn(inPicture(corner)).map((each) => each - 5);
        const square = { class: "handle", x: left, y: top, width: 10, height: 10 };
        return /** @type {Shape} */ ([
          "rect",
          { ...held(`corner ${at}`, `Corner ${at + 1}`), ...square },
        ]);
      }),
    ];
  }

  return {
    press,
    draw,
    areas: () => areas,
    /** @type {(shown: Area[], shape: number) => void} */
    show(shown, shape) {
      [areas, reads, chosen, aspect] = [shown, [], 0, shape];
      draw();
    },
    /** @param {Read[]} found */
    showReads(found) {
      reads = found;
      draw();
    },
  };
}
