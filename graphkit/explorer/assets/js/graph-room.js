// Which parts of a plane are taken. A box has the distances `left`, `right`, `above` and `below` from its point.

import { isInFrame } from "./graph-untangle.js";

const ROOM_CELL = 6; // Pixels.
const ROOM_ROW = 2 ** 14; // Cells. Their numbers stay small integers, which a set holds best.

export class Room {
  #taken = new Set();

  take(point, box) {
    this.#everyCell(point, box, (cell) => this.#taken.add(cell));
  }

  isFree(point, box) {
    return this.#everyCell(point, box, (cell) => !this.#taken.has(cell));
  }

  /** The free point nearest to a wish, in widening rings. It is inside the `frame` if there is room near. */
  nearestFree(wish, box, frame) {
    for (let radius = 0; ; radius += Math.max(8, radius / 16)) {
      if (frame && radius > Math.max(frame.width, frame.height)) return this.nearestFree(wish, box, null);
      const tries = Math.min(40, 1 + Math.floor(radius / 2));
      for (let at = 0; at < tries; at++) {
        const angle = radius + (2 * Math.PI * at) / tries;
        const x = Math.round(wish.x + radius * Math.cos(angle));
        const point = { x, y: Math.round(wish.y + 0.8 * radius * Math.sin(angle)) };
        if ((!frame || isInFrame(point, box, frame)) && this.isFree(point, box)) return point;
      }
    }
  }

  #everyCell({ x, y }, { left, right, above, below }, test) {
    const [first, last] = [Math.floor((x - left) / ROOM_CELL), Math.floor((x + right) / ROOM_CELL)];
    for (let row = Math.floor((y - above) / ROOM_CELL); row <= (y + below) / ROOM_CELL; row++) {
      for (let column = first; column <= last; column++) if (!test(row * ROOM_ROW + column)) return false;
    }
    return true;
  }
}
