const positive = (value: number): number => (value + Math.abs(value)) * 0.5;
const squared = (value: number): number => value * value;

/** A circle, a sector or a rectangle in plain arithmetic, as a server with only an index would have it. */
export class Area {
  /** 0 is no cap. */
  readonly cap: number;
  readonly isRect: boolean;
  readonly isCircle: boolean;
  readonly radius: number;
  readonly edgeCos: number;
  readonly edgeSin: number;
  readonly halfLength: number;
  readonly halfWidth: number;

  /** From a skill's table in a recording. */
  constructor(table: string) {
    const number = (key: string): number => Number(table.match(new RegExp(`^${key} = (.*)`, "m"))?.[1] ?? 0);
    this.cap = number("max_targets");
    this.isRect = table.includes('"rect"');
    this.isCircle = table.includes('"circle"');
    this.radius = number("radius");
    this.edgeCos = Math.cos((number("angle_deg") * Math.PI) / 360);
    this.edgeSin = Math.sin((number("angle_deg") * Math.PI) / 360);
    this.halfLength = number("length") / 2;
    this.halfWidth = number("width") / 2;
  }

  /** How far the shape gets along a unit vector of its own frame. */
  extent(ahead: number, aside: number): number {
    if (this.isRect) return 2 * this.halfLength * positive(ahead) + this.halfWidth * Math.abs(aside);
    if (this.isCircle || ahead >= this.edgeCos) return this.radius;
    return this.radius * positive(ahead * this.edgeCos + Math.abs(aside) * this.edgeSin);
  }

  /** The body's centre is relative to the cast's. */
  touches(dx: number, dy: number, bodyRadius: number, cos: number, sin: number): boolean {
    const ahead = dx * cos + dy * sin;
    const aside = Math.abs(dy * cos - dx * sin);
    if (this.isRect) {
      const beyond = positive(Math.abs(ahead - this.halfLength) - this.halfLength);
      return squared(beyond) + squared(positive(aside - this.halfWidth)) <= squared(bodyRadius);
    }
    const isNear = dx * dx + dy * dy <= squared(this.radius + bodyRadius);
    if (this.isCircle || !isNear) return isNear;
    const along = ahead * this.edgeCos + aside * this.edgeSin;
    const across = aside * this.edgeCos - ahead * this.edgeSin;
    return (
      across <= 0 || squared(across) + squared(positive(-along) + positive(along - this.radius)) <= squared(bodyRadius)
    );
  }
}
