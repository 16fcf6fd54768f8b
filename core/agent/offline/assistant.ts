import type { Button } from "../../cases/outbox/notice.ts";
import { judge } from "../../policies/search/judgement.ts";
import { isAboutAnOrder, procedureOf } from "../../procedures/built-in.ts";
import { joinSentences } from "../../values/language.ts";
import { consentWords } from "../../wording/consent.ts";
import { replyWords } from "../../wording/replies.ts";
import type { Assistant, Prompt, ToolCall, Turn } from "../assistant.ts";
import { type Fact, factsOfKind, latestQuotes } from "../tools/facts.ts";
import { languageAskedIn } from "./cues.ts";
import type { Ask } from "./hints.ts";
import { itemsNamedIn, KEPT } from "./named-items.ts";

type Part = Partial<Pick<Turn, "text" | "citedIds" | "calls" | "buttons">>;

const ONLY = /\b(?:only|just)\b|[只就仅][要想]?退/i;

/** Follows the picked procedure with no model: it repeats facts, quotes passages, and asks when unsure. */
export const offlineAssistant: Assistant = {
  name: "offline",
  estimateTokens: () => 0,
  async next(prompt: Prompt): Promise<Turn> {
    const { hints, language, lookups } = prompt;
    const asked = languageAskedIn(prompt.request);
    if (asked && !lookups.some(({ tool }) => tool === "set_language"))
      return { text: "", citedIds: [], calls: [{ name: "set_language", input: { language: asked } }], tokens: 0 };
    const main = answer(hints, prompt);
    const parts = lookups.some(({ outcome }) => outcome !== "ok" && outcome !== "no_data")
      ? [{ text: replyWords[language].lookupFailed }]
      : [main, hints.also ? answer(hints.also, prompt) : {}].filter((part) => part === main || part.citedIds?.length);
    return {
      text: [...new Set(parts.flatMap(({ text }) => text || []))].join("\n\n"),
      citedIds: [...new Set(parts.flatMap((part: Part) => part.citedIds ?? []))],
      calls: parts.flatMap((part: Part) => part.calls ?? []),
      buttons: parts.flatMap((part: Part) => part.buttons ?? []),
      tokens: 0,
    };
  },
};

function answer(ask: Ask, prompt: Prompt): Part {
  const { facts, language } = prompt;
  const words = replyWords[language];
  const [procedure, kind] = ask.intent.split("/");
  const namesOrder = facts.some((fact) => fact.kind === "order" || fact.kind === "missing");
  if (ask.intent === "other/language") return { text: consentWords[language].switched };
  if (ask.intent === "other/thanks") return { text: words.welcome };
  if (ask.intent === "other/forget") return { calls: [{ name: "offer_consent_button", input: { button: "forget" } }] };
  const speaksOfOwn = prompt.hints.wantsRefund || /\b(?:my|our)\b|我的|我们的|我买/i.test(prompt.request);
  const needsOrders =
    prompt.hints.mentions.some(({ looksLikeOrder }) => looksLikeOrder) ||
    (isAboutAnOrder(ask.intent) && ask.sure && speaksOfOwn);
  if (!prompt.isLinked && needsOrders && procedure !== "human") return { calls: [{ name: "list_orders", input: {} }] };
  if (procedure === "human" && (ask.sure || namesOrder))
    return { calls: [{ name: "hand_off", input: { reason: kind } }] };
  if (ask.intent === "refund/decline") return { text: words.nothingRequested };
  if (isAboutAnOrder(ask.intent) && (ask.sure || namesOrder)) return aboutOrders(ask, prompt, namesOrder);
  if (ask.sure && ask.intent === "other/greeting") return { text: words.greeting };
  if (ask.sure && ask.intent === "other/remember") return { text: consentWords[language].onlyLanguage };

  const quoted = quotePolicy(ask, prompt);
  if (quoted) return quoted;
  if (factsOfKind(facts, "missing").length > 0) return recite(factsOfKind(facts, "missing"), prompt);
  if (ask.sure || /[?？吗]/.test(prompt.request) || procedure === "policy-question") return { text: words.uncovered };
  return {
    text: words.unsure,
    buttons: Object.entries(words.choices).map(([intent, label]): Button => ({ kind: "clarify", intent, label })),
  };
}

function aboutOrders(ask: Ask, prompt: Prompt, namesOrder: boolean): Part {
  const { facts } = prompt;
  const procedure = procedureOf(ask.intent);
  const missing = factsOfKind(facts, "missing");
  if (
    procedure === "refund-status" &&
    (namesOrder || facts.some((fact) => fact.kind === "refunds" && fact.shows.requested))
  ) {
    // The application's status lines are the whole answer.
    return { ...recite(missing, prompt), citedIds: factsOfKind(facts, "refunds").map(({ id }) => id) };
  }
  if (procedure === "refund-status")
    return {
      ...quotePolicy(ask, prompt),
      ...(!quotePolicy(ask, prompt) && { citedIds: ["refunds:none"] }),
    };
  if (!namesOrder) return askWhichOrder(ask, prompt);
  if (procedure === "refund") return aboutRefund(ask, prompt);

  const kinds = { delivery: ["shipment"], invoice: ["invoice"] }[procedure as string] ?? ["order", "shipment"];
  const shown = facts.filter(
    (fact) => kinds.includes(fact.kind) && !(procedure === "order-status" && "empty" in fact && fact.empty),
  );
  // An order's summary has already said what its shipment's first lines would.
  const told = shown.map((fact) =>
    procedure === "order-status" && fact.kind === "shipment" ? { ...fact, lines: fact.lines.slice(1) } : fact,
  );
  const lacksInvoice = told.some((fact) => fact.kind === "invoice" && fact.empty);
  return join(recite([...told, ...missing], prompt), lacksInvoice ? quotePolicy(ask, prompt) : null);
}

function aboutRefund(ask: Ask, prompt: Prompt): Part {
  const { facts, hints, lookups } = prompt;
  const missing = recite(factsOfKind(facts, "missing"), prompt);
  const isExhaustive = Boolean(hints.pressed) || ONLY.test(ask.text) || KEPT.test(ask.text);
  const calls = factsOfKind(facts, "order").map((order): ToolCall & { partial: boolean } => {
    const items = (hints.pressed ? hints.pressed.items : itemsNamedIn(ask.text, order))?.map(
      ({ itemId, quantity }) => ({ item_id: itemId, quantity }),
    );
    const input = {
      order_id: order.orderId,
      items,
      ...(hints.wantsRefund && { replaces_earlier: hints.corrects, only_these: isExhaustive }),
    };
    return { name: hints.wantsRefund ? "propose_refund" : "quote_refund", input, partial: items !== undefined };
  });
  if (ask === hints && hints.wantsRefund) return { ...missing, calls };
  const partial = calls.filter((call) => call.partial);
  if (ask === hints && partial.length > 0 && !lookups.some(({ tool }) => tool === "quote_refund"))
    return { calls: partial };

  const quotes = latestQuotes(facts);
  const ruleIds = quotes.flatMap((quote) => quote.ruleIds).filter((id) => facts.some((fact) => fact.id === id));
  return join(recite(quotes, prompt), { citedIds: ruleIds }, missing);
}

function askWhichOrder(ask: Ask, prompt: Prompt): Part {
  const [recent] = factsOfKind(prompt.facts, "orders");
  const policy =
    ask.intent === "refund/request" || procedureOf(ask.intent) === "order-status" ? null : quotePolicy(ask, prompt);
  if (!recent) return policy ?? { text: replyWords[prompt.language].uncovered };
  if (recent.orderIds.length === 0) return policy ?? recite([recent], prompt);
  const intent = ask.intent === "order-status/list" ? "order-status/status" : ask.intent;
  const buttons = recent.orderIds.map((orderId): Button => ({ kind: "clarify", intent, orderId, label: orderId }));
  const list = policy ? null : { text: recent.lines.map((line) => `• ${line}`).join("\n"), citedIds: [recent.id] };
  return join(policy, { text: replyWords[prompt.language].whichOrder, buttons }, list);
}

function quotePolicy(ask: Ask, { facts, language }: Prompt): Part | null {
  const found = factsOfKind(facts, "passage").filter((fact) => fact.found?.query === ask.text);
  const judged = judge(found, (fact) => fact.found?.fit ?? 0);
  const [best] = judged.best;
  if (judged.verdict !== "sure" || !best) return null;
  const words = replyWords[language];
  const caveat = best.passage?.language === language ? [] : [words.otherLanguageOnly];
  return {
    text: [words.fromPolicy(best.title), ...best.lines.map((line) => `> ${line}`), ...caveat].join("\n"),
    citedIds: [best.id],
  };
}

function recite(facts: Fact[], { language }: Prompt): Part {
  const said = new Set<string>();
  const paragraphs = facts.map((fact) => {
    const fresh = fact.kind === "shipment" ? fact.lines.filter((line) => !said.has(line)) : fact.lines;
    said.clear();
    for (const line of fact.kind === "order" ? fact.lines : []) said.add(line);
    return joinSentences(fresh, language);
  });
  return {
    text: paragraphs.filter(Boolean).join("\n"),
    citedIds: facts.filter(({ kind }) => kind !== "missing").map(({ id }) => id),
  };
}

function join(...parts: (Part | null)[]): Part {
  return {
    text: parts.flatMap((part) => part?.text || []).join("\n"),
    citedIds: parts.flatMap((part) => part?.citedIds ?? []),
    buttons: parts.flatMap((part) => part?.buttons ?? []),
  };
}
