declare module 'dynamic-time-warping' {
  export default class DynamicTimeWarping<Point> {
    constructor(first: Point[], second: Point[], distance: (a: Point, b: Point) => number);
    getDistance(): number;
    getPath(): [number, number][];
  }
}
