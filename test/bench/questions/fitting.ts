const ROUNDS = 400;
const STEP = 0.4;
/** Pulls weights towards zero, so that they travel to other shops. */
const RESTRAINT = 0.0004;

/**
 * Fits the weights of a choice among each example's `options`, or none of them (`right` is -1), by gradient descent
 * on the likelihood. Each weight keeps the sign that it is given, so that no signal can count against its meaning.
 */
export function fitWeights(examples, signs) {
  const names = Object.keys(signs);
  const choices = examples.map(({ options, right }) => ({
    rows: options.map((signals) => names.map((name) => (name === "base" ? 1 : signals[name]))),
    right,
  }));
  const [weights, speeds] = [names.map(() => 0), names.map(() => 0)];
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = weights.map((weight, at) => (names[at] === "base" ? 0 : RESTRAINT * weight));
    for (const { rows, right } of choices) {
      const odds = rows.map((row) => Math.exp(row.reduce((total, value, at) => total + value * weights[at], 0)));
      const total = odds.reduce((a, b) => a + b, 1);
      for (const [option, row] of rows.entries()) {
        const error = (odds[option] / total - Number(option === right)) / choices.length;
        for (let at = 0; at < row.length; at++) slopes[at] += error * row[at];
      }
    }
    for (const [at, name] of names.entries()) {
      speeds[at] = 0.95 * speeds[at] - STEP * slopes[at];
      weights[at] = signs[name] * Math.max(0, signs[name] * (weights[at] + speeds[at]));
    }
  }
  return Object.fromEntries(names.map((name, at) => [name, Math.round(weights[at] * 100) / 100]));
}
