/** A canvas's current path, as lines and cubic curves in the canvas's pixels. */

import type { RecordedPath } from "../python_types";

export type Edges = [left: number, top: number, right: number, bottom: number];
type Point = [number, number];

const WHOLE_TURN = 2 * Math.PI;

export class PathBuilder {
  verbs = "";
  points: number[] = [];

  constructor(private readonly matrix: () => DOMMatrix) {}

  moveTo(x: number, y: number): void {
    this.add("m", [x, y]);
  }

  lineTo(x: number, y: number): void {
    this.add(this.verbs ? "l" : "m", [x, y]);
  }

  bezierCurveTo(a: number, b: number, c: number, d: number, x: number, y: number): void {
    if (!this.verbs) this.moveTo(a, b);
    this.add("c", [a, b], [c, d], [x, y]);
  }

  quadraticCurveTo(a: number, b: number, x: number, y: number): void {
    if (!this.verbs) this.moveTo(a, b);
    const [lastX, lastY] = this.points.slice(-2);
    const from = this.matrix().inverse().transformPoint({ x: lastX, y: lastY });
    const towards = (end: number, control: number) => end + (2 / 3) * (control - end);
    this.bezierCurveTo(towards(from.x, a), towards(from.y, b), towards(x, a), towards(y, b), x, y);
  }

  closePath(): void {
    if (this.verbs) this.verbs += "h";
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.add("mlllh", [x, y], [x + width, y], [x + width, y + height], [x, y + height]);
  }

  roundRect(x: number, y: number, width: number, height: number, radii: number | number[] = 0) {
    const radius = Math.min([radii].flat()[0] ?? 0, width / 2, height / 2);
    const [left, top] = [x + radius, y + radius];
    const [right, bottom] = [x + width - radius, y + height - radius];
    this.moveTo(x + width, bottom);
    const centres: Point[] = [
      [right, bottom],
      [left, bottom],
      [left, top],
      [right, top],
    ];
    for (const [turns, centre] of centres.entries())
      this.arc(...centre, radius, (turns * Math.PI) / 2, ((turns + 1) * Math.PI) / 2);
    this.closePath();
  }

  arc(x: number, y: number, radius: number, start: number, end: number, backwards = false): void {
    this.ellipse(x, y, radius, radius, 0, start, end, backwards);
  }

  ellipse(
    x: number,
    y: number,
    across: number,
    down: number,
    tilt: number,
    start: number,
    end: number,
    backwards = false,
  ): void {
    const sign = backwards ? -1 : 1;
    const asked = sign * (end - start);
    const sweep =
      sign * (asked < 0 ? WHOLE_TURN - (-asked % WHOLE_TURN) : Math.min(asked, WHOLE_TURN));
    const pieces = Math.ceil(Math.abs(sweep) / (Math.PI / 2));
    const handle = (4 / 3) * Math.tan(sweep / pieces / 4);
    const at = (angle: number, along: number): Point => {
      const u = across * (Math.cos(angle) - along * Math.sin(angle));
      const v = down * (Math.sin(angle) + along * Math.cos(angle));
      return [
        x + u * Math.cos(tilt) - v * Math.sin(tilt),
        y + u * Math.sin(tilt) + v * Math.cos(tilt),
      ];
    };
    this.lineTo(...at(start, 0));
    for (let piece = 0; piece < pieces; piece++) {
      const [from, to] = [start + (sweep * piece) / pieces, start + (sweep * (piece + 1)) / pieces];
      this.add("c", at(from, handle), at(to, -handle), at(to, 0));
    }
  }

  recorded(): RecordedPath {
    return { verbs: this.verbs, points: this.points.map((it) => Math.round(it * 100) / 100) };
  }

  get edges(): Edges {
    const edges: Edges = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [index, value] of this.points.entries()) {
      const axis = index % 2;
      edges[axis] = Math.min(edges[axis] as number, value);
      edges[axis + 2] = Math.max(edges[axis + 2] as number, value);
    }
    return edges;
  }

  get isUprightRectangle(): boolean {
    const [left, top, right, , , bottom, lastX] = this.points;
    return (
      this.verbs === "mlllh" &&
      `${this.points}` === `${[left, top, right, top, right, bottom, lastX, bottom]}` &&
      lastX === left
    );
  }

  private add(verbs: string, ...points: Point[]): void {
    const { a, b, c, d, e, f } = this.matrix();
    const placed = points.flatMap(([x, y]) => [a * x + c * y + e, b * x + d * y + f]);
    if (!placed.every(Number.isFinite)) return;
    this.verbs += verbs;
    this.points.push(...placed);
  }
}

export function overlap(one: Edges, other: Edges): Edges | null {
  const [left, top] = [Math.max(one[0], other[0]), Math.max(one[1], other[1])];
  const [right, bottom] = [Math.min(one[2], other[2]), Math.min(one[3], other[3])];
  return left < right && top < bottom ? [left, top, right, bottom] : null;
}

export function contains(outer: Edges, inner: Edges): boolean {
  return (
    outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3]
  );
}
