/** A sheet's corners, clockwise from its top left, as shares of the photo's width and height. */

export type Corner = [x: number, y: number];
export type Corners = [Corner, Corner, Corner, Corner];

/** A little more than the engine asks for. */
const LEAST_BEND = 0.001;

export const WHOLE_PHOTO: Corners = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

export function withinPhoto([x, y]: Corner): Corner {
  return [Math.min(Math.max(x, 0), 1), Math.min(Math.max(y, 0), 1)];
}

/** They stay as they are if the move would fold the sheet. */
export function withCornerAt(corners: Corners, index: number, place: Corner): Corners {
  const moved = corners.with(index, withinPhoto(place)) as Corners;
  const isConvex = moved.every(([x2, y2], at) => {
    const [[x0, y0], [x1, y1]] = [moved.at(at - 2), moved.at(at - 1)] as [Corner, Corner];
    return (x1 - x0) * (y2 - y1) - (y1 - y0) * (x2 - x1) > LEAST_BEND;
  });
  return isConvex ? moved : corners;
}

export function turnedClockwise([first, second, third, last]: Corners): Corners {
  return [last, first, second, third];
}
