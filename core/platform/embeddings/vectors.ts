/** Always of length 1, so that the product of two is the cosine of their angle. */
export type Vector = Float32Array;

export function unit(values: Float32Array): Vector {
  const length = Math.hypot(...values) || 1;
  return values.map((value) => value / length);
}

/** 1 for the same meaning, about 0 for unrelated texts. */
export function similarity(a: Vector, b: Vector): number {
  let product = 0;
  for (let at = 0; at < a.length; at++) product += (a[at] ?? 0) * (b[at] ?? 0);
  return product;
}

export function meanOf(vectors: Vector[]): Vector {
  const [first = new Float32Array(), ...rest] = vectors;
  return unit(first.map((value, at) => rest.reduce((total, vector) => total + (vector[at] ?? 0), value)));
}
