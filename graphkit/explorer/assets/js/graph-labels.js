// The words on a drawing. They keep their size at any zoom, and one that would cover another is left out.

import { CollisionGrid } from "./graph-collisions.js";
import { LABEL_LINE } from "./graph-styles.js";

const MOST_LABELS = 90;
const ALWAYS_LABELLED = 8; // The first few may cover other nodes, so that a crowd still has landmarks.

/**
 * Write on a canvas whose origin is its corner. `marks` are the nodes in sight, most important first, each with
 * `x`, `y`, `radius`, `lines`, a `figure` for its inside, and `isBold`, `isDim` and `isPinned`. `notes` are
 * the words of ties, each with `x`, `y` and `text`.
 */
export function writeLabels(context, { marks, notes, size, tone, face }) {
  const [written, covered] = [new CollisionGrid(), new CollisionGrid()];
  const squareOf = (half) => ({ left: half, right: half, above: half, below: half });
  for (const mark of marks) covered.take(mark, squareOf(Math.max(0, mark.radius)));
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  context.setLineDash([]);

  const write = (lines, spots, ink, mayCover) => {
    const width = Math.max(...lines.map((line) => context.measureText(line).width)) / 2;
    const height = (LABEL_LINE * lines.length) / 2;
    const box = { left: width + 2, right: width + 2, above: height, below: height };
    const inSight = ({ x, y }) =>
      x >= width && x + width <= size.width && y >= height && y + height <= size.height;
    const open = spots(width, height).filter((spot) => inSight(spot) && written.isFree(spot, box));
    const spot = open.find((each) => covered.isFree(each, box)) ?? (mayCover && open[0]);
    if (!spot) return false;
    written.take(spot, box);
    Object.assign(context, { fillStyle: tone(ink), strokeStyle: tone("surface"), lineWidth: 4 });
    for (const [at, line] of lines.entries()) {
      const y = spot.y - height + LABEL_LINE * (at + 0.5);
      context.strokeText(line, spot.x, y);
      context.fillText(line, spot.x, y);
    }
    return true;
  };

  let left = MOST_LABELS;
  for (const [at, mark] of marks.entries()) {
    writeInside(context, mark, tone, face);
    if (left === 0 || at >= 4 * MOST_LABELS || !mark.lines.length) continue;
    const { x, y, radius } = mark;
    const spots = (width, height) => [
      { x, y: y + radius + height + 5 },
      { x, y: y - radius - height - 5 },
      { x: x + radius + width + 6, y },
      { x: x - radius - width - 6, y },
    ];
    context.font = `${mark.isBold ? 650 : 400} 12px ${face}`;
    left -= write(mark.lines, spots, mark.isDim ? "muted" : "ink", at < ALWAYS_LABELLED);
  }
  context.font = `italic 11px ${face}`;
  for (const note of notes) write([note.text], () => [note], "muted", false);
}

function writeInside(context, { x, y, radius, figure, figureTone, isPinned }, tone, face) {
  if (figure && radius >= 2 + 3 * figure.length) {
    Object.assign(context, { font: `600 ${radius < 14 ? 10 : 12}px ${face}`, fillStyle: tone(figureTone) });
    context.fillText(figure, x, y + 1);
  }
  if (!isPinned) return;
  Object.assign(context, { fillStyle: tone("ink"), strokeStyle: tone("surface"), lineWidth: 1.5 });
  context.beginPath();
  context.arc(x + 0.8 * radius + 1, y - 0.8 * radius - 1, 3.5, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}
