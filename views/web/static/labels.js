"use strict";

/** Up to `most` lines no wider than `width`, in the context's font, with an ellipsis if text is left. */
function wrap(context, text, width, most) {
  const fits = (line) => context.measureText(line).width <= width;
  const pieces = text.slice(0, 200).split(/(?<=[ -])/).flatMap((word) => (fits(word) || /^[ -~]{0,20}$/.test(word) ? [word] : [...word]));
  const lines = [""];
  for (const piece of pieces) {
    if (!lines.at(-1) || fits(lines.at(-1) + piece.trimEnd())) lines[lines.length - 1] += piece;
    else if (lines.length < most) lines.push(piece);
    else {
      lines[most - 1] = lines[most - 1].trimEnd() + "…";
      break;
    }
  }
  return lines.map((line) => line.trim());
}

/** The canvas as it fills up with labels. A box is its middle, width and height. */
class Labels {
  // Below, above, right, left; then below and above again, moved along by a share of the label's width.
  static SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.3, 1], [-0.3, 1], [0.3, -1], [-0.3, -1]];
  static ON = [[0, 0], [0, 1], [0, -1], [0.3, 0], [-0.3, 0]];
  static measured = new Map();

  constructor(context, width, height, family) {
    Object.assign(this, { context, width, height, family, circles: [], boxes: [] });
  }

  isFree({ x, y, width, height }, circles = this.circles) {
    const [halfWidth, halfHeight] = [width / 2, height / 2];
    if (x < halfWidth + 2 || y < halfHeight + 2) return false;
    if (x + halfWidth > this.width - 2 || y + halfHeight > this.height - 2) return false;
    const hitsBox = (box) =>
      Math.abs(box.x - x) < box.width / 2 + halfWidth + 7 && Math.abs(box.y - y) < box.height / 2 + halfHeight + 1;
    const hitsCircle = (circle) =>
      Math.hypot(Math.max(Math.abs(circle.x - x) - halfWidth, 0), Math.max(Math.abs(circle.y - y) - halfHeight, 0)) <
      circle.radius;
    return !this.boxes.some(hitsBox) && !circles.some(hitsCircle);
  }

  at({ x, y }) {
    return this.boxes.find((box) => Math.abs(box.x - x) <= box.width / 2 && Math.abs(box.y - y) <= box.height / 2);
  }

  fontOf({ bold, size }) {
    return `${bold ? 700 : 400} ${size}px ${this.family}`;
  }

  measure(font, [text, width, most]) {
    const key = `${font} ${width} ${most} ${text}`;
    if (!Labels.measured.has(key)) {
      this.context.font = font;
      const lines = wrap(this.context, text, width, most);
      Labels.measured.set(key, { lines, width: Math.max(...lines.map((line) => this.context.measureText(line).width)) });
    }
    return Labels.measured.get(key);
  }

  /** Place the first of `forms` (text, width, lines) that fits on one of the `sides` of the spot. */
  place(spot, forms, style, sides = Labels.SIDES) {
    const font = this.fontOf(style);
    for (const form of forms.filter(([text]) => text)) {
      const { lines, width } = this.measure(font, form);
      const height = lines.length * style.size * 1.15;
      for (const [across, down] of sides) {
        const reach = spot.radius ? spot.radius + 3 : -2;
        const x = spot.x + across * (Math.abs(across) < 1 ? width : reach + width / 2);
        const box = { x, y: spot.y + down * (reach + height / 2), width, height };
        if (this.isFree(box)) return this.boxes.push({ ...box, ...style, font, lines });
      }
    }
    return 0;
  }

  /** Place a label on a plate of the colour `style.covers`: above the spot (-1) or below it (1) if it can, else opposite. */
  plate(spot, form, style, side) {
    const font = this.fontOf(style);
    const { lines, width: inner } = this.measure(font, form);
    const [width, height] = [inner + 16, lines.length * style.size * 1.15 + 10];
    const x = clamp(spot.x, width / 2 + 3, this.width - width / 2 - 3);
    const boxes = [side, -side].map((down) => ({ x, y: spot.y + down * (spot.radius + 5 + height / 2), width, height }));
    this.boxes.push({ ...(boxes.find((box) => this.isFree(box, [])) ?? boxes[0]), ...style, font, lines });
  }

  draw(halo) {
    const context = this.context;
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3.5 });
    for (const box of this.boxes.filter((each) => each.lines)) {
      if (box.covers) {
        context.fillStyle = box.covers;
        context.beginPath();
        context.roundRect(box.x - box.width / 2, box.y - box.height / 2, box.width, box.height, 7);
        context.fill();
      }
      Object.assign(context, { font: box.font, fillStyle: box.colour, strokeStyle: box.covers ?? halo });
      const rows = box.lines.map((line, at) => [line, box.x, box.y + (at + 0.5 - box.lines.length / 2) * box.size * 1.15]);
      for (const row of rows) context.strokeText(...row);
      for (const row of rows) context.fillText(...row);
    }
  }
}
