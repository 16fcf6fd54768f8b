import { z } from "zod";
import { addDays, DAY_MS, daySchema } from "../../values/dates.ts";
import { amountsIn } from "../../values/figures.ts";
import { decimalPlaces, formatMoney, sum } from "../../values/money.ts";
import { type Fact, factsOfKind } from "./facts.ts";
import { type ToolResult, tool } from "./tool.ts";

const term = z.strictObject({
  amount: z.number().nonnegative(),
  times: z.int().min(-1000).max(1000).optional().describe("-1 subtracts"),
});

/** The working stands in the title, which the customer sees under the reply. Only the result may be repeated. */
function calculated(known: Fact[], working: string, result: string, isRefund = false): ToolResult {
  // Ids are stored in the clear, so they hold no figure.
  const id = `calculation:${known.filter((fact) => fact.id.startsWith("calculation:")).length + 1}`;
  const kind = isRefund ? "refund_total" : "calculation";
  return { outcome: "ok", facts: [{ kind, id, title: `${working} = ${result}`, lines: [result] }] };
}

/** Quotes of different orders, each counted once: the only sum that may be called a refund. */
function isTotalOfQuotes(amountsMinor: number[], facts: Fact[]): boolean {
  let unused = factsOfKind(facts, "quote");
  return amountsMinor.every((minor) => {
    const quote = unused.find(({ record: { result } }) => "amountMinor" in result && result.amountMinor === minor);
    unused = unused.filter(({ orderId }) => orderId !== quote?.orderId);
    return quote !== undefined;
  });
}

/** They work only from what a source says, so that no invented figure comes back as a source. */
export const calculationTools = {
  add_amounts: tool(
    "Add, subtract or multiply amounts of money that stand in the sources. The result is a source.",
    { terms: z.array(term).min(1).max(20) },
    ({ terms }, { request }, { facts }) => {
      const { currency } = request.merchant;
      const given = amountsIn(facts.flatMap(({ lines }) => lines).join("\n"));
      const [{ unit } = { unit: null }] = amountsIn(formatMoney(100, currency));
      const isGiven = (amount: number): boolean =>
        given.some((each) => each.value === amount && (!unit || each.unit === unit));
      if (!terms.every(({ amount }) => isGiven(amount))) return { outcome: "not_in_sources" };

      const minorOf = (amount: number): number => Math.round(amount * 10 ** decimalPlaces(currency));
      const working = terms.map(({ amount, times = 1 }) => {
        const count = Math.abs(times) === 1 ? "" : `${Math.abs(times)} × `;
        return `${times < 0 ? "−" : "+"} ${count}${formatMoney(minorOf(amount), currency)}`;
      });
      const parts = terms.map(({ amount, times = 1 }) => minorOf(amount) * times);
      if (sum(parts) < 0 || !Number.isSafeInteger(sum(parts))) return { outcome: "invalid_arguments" };
      return calculated(
        facts,
        working.join(" ").replace(/^\+ /, ""),
        formatMoney(sum(parts), currency),
        isTotalOfQuotes(parts, facts),
      );
    },
  ),
  count_days: tool(
    "Count the days from one date to another, or add days to a date. Use today or dates from the sources.",
    { from: daySchema, to: daySchema.optional(), add_days: z.int().min(1).max(3660).optional() },
    ({ from, to, add_days }, { request: { today, language } }, { facts }) => {
      const isGiven = (day: string): boolean =>
        day === today || facts.some(({ lines }) => lines.some((line) => line.includes(day)));
      if (!isGiven(from) || !isGiven(to ?? today)) return { outcome: "not_in_sources" };
      const days = (count: number): string => `${count} ${language === "zh" ? "天" : count === 1 ? "day" : "days"}`;
      if (add_days) return calculated(facts, `${from} + ${days(add_days)}`, addDays(from, add_days));
      const apartMs = Math.abs(Date.parse(to ?? today) - Date.parse(from));
      return calculated(facts, `${from} → ${to ?? today}`, days(apartMs / DAY_MS));
    },
  ),
};
