// Which parts of a plane are taken. A box has the distances `left`, `right`, `above` and `below` from its point.

const GRID_CELL = 96; // Pixels. Each cell lists the rectangles that reach into it.
const GRID_ROW = 2 ** 14; // Cells. Their numbers stay small integers, which a map holds best.

function rectangleAt({ x, y }, box) {
  return { left: x - box.left, right: x + box.right, top: y - box.above, bottom: y + box.below };
}

/** Whether a box at this point lies inside a frame whose middle is the origin. */
export function isInFrame({ x, y }, box, frame) {
  const across = Math.max(x + box.right, box.left - x);
  return across <= frame.width / 2 && Math.max(y + box.below, box.above - y) <= frame.height / 2;
}

export class CollisionGrid {
  #cells = new Map();

  take(point, box) {
    const taken = rectangleAt(point, box);
    this.#everyCell(taken, (cell) => this.#cells.get(cell)?.push(taken) ?? this.#cells.set(cell, [taken]));
  }

  isFree(point, box) {
    const own = rectangleAt(point, box);
    const meets = (other) =>
      other.left < own.right && own.left < other.right && other.top < own.bottom && own.top < other.bottom;
    return this.#everyCell(own, (cell) => !this.#cells.get(cell)?.some(meets));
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

  #everyCell({ left, right, top, bottom }, test) {
    const [first, last] = [Math.floor(left / GRID_CELL), Math.floor(right / GRID_CELL)];
    for (let row = Math.floor(top / GRID_CELL); row <= bottom / GRID_CELL; row++) {
      for (let column = first; column <= last; column++) if (!test(row * GRID_ROW + column)) return false;
    }
    return true;
  }
}
