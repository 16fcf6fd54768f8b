import type { Button } from "../../../cases/outbox/notice.ts";
import { joinSentences, type Language } from "../../../values/language.ts";
import type { Fact } from "../../tools/facts.ts";
import type { ToolCall } from "../../tools/tool.ts";

/** The answer to one ask. */
export interface Part {
  text?: string;
  cites?: Fact[];
  buttons?: Button[];
  calls?: ToolCall[];
  /** The orders whose refund needs no reading back. */
  exact?: string[];
  /** It found nothing to say or to offer. */
  lost?: boolean;
  /** It answers nothing yet, or is policy and no more, which may be only the closest. */
  is?: "doubt" | "closest" | "quotation";
}

export function join(parts: (Part | undefined)[], between: string = "\n"): Required<Omit<Part, "is">> {
  const given = parts.flatMap((part) => part ?? []);
  return {
    text: [...new Set(given.flatMap(({ text }) => (text ? text.split("\n\n") : [])))].join(between),
    cites: given.flatMap(({ cites }) => cites ?? []),
    buttons: [...new Map(given.flatMap(({ buttons = [] }) => buttons.map((it) => [JSON.stringify(it), it]))).values()],
    calls: given.flatMap(({ calls }) => calls ?? []),
    exact: given.flatMap(({ exact }) => exact ?? []),
    lost: given.length > 0 && given.every(({ lost }) => lost),
  };
}

export function calling(name: string, input: object = {}): Part {
  return { calls: [{ name, input }] };
}

export function toStaff(reason: string = "cannot_help"): Part {
  return calling("hand_off", { reason });
}

/** Facts in their own words, with no sentence said twice about one order. */
export function recite(facts: Fact[], language: Language): Part {
  const paragraphs = facts.map(({ kind, lines }, at) => {
    const said = facts.slice(0, at).findLast((fact) => fact.kind === "order")?.lines;
    // An order's summary has already said what its shipment's first line would.
    const fresh = said && kind === "shipment" ? lines.slice(1) : lines;
    return joinSentences(said && kind !== "order" ? fresh.filter((line) => !said.includes(line)) : fresh, language);
  });
  return { text: paragraphs.filter(Boolean).join("\n"), cites: facts.filter(({ kind }) => kind !== "missing") };
}
