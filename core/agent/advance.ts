import { saveQuote } from "../actions/refund/quoting/assessment.ts";
import { commitPlan } from "../actions/refund/request.ts";
import { isSameMatter } from "../actions/requests.ts";
import { voidProposal } from "../approvals/proposals.ts";
import { mayShow } from "../cases/access.ts";
import { changeCase, findCase, lockCase } from "../cases/cases.ts";
import { recordDataRequest } from "../cases/desk/data-requests.ts";
import { handOff } from "../cases/desk/hand-off.ts";
import { addNote } from "../cases/desk/notes.ts";
import { markHandled, reopenMessages } from "../cases/inbox/messages.ts";
import { passOver } from "../cases/inbox/passed-over.ts";
import { afterLastWord } from "../cases/loose-ends/last-word.ts";
import { removeButtons, tellCustomer, tellTriage } from "../cases/outbox/outbox.ts";
import { type Case, cases } from "../cases/tables.ts";
import { refreshOrder } from "../connectors/order-shop.ts";
import { awaitsFilesUntil, describePhotos } from "../files/received.ts";
import { chargeTokens } from "../merchants/token-usage.ts";
import type { Store, Tx } from "../platform/db/store.ts";
import { errorCode, log } from "../platform/telemetry/log.ts";
import { requestsTotal } from "../platform/telemetry/metrics.ts";
import { type TraceStep, writeTrace } from "../platform/telemetry/traces.ts";
import type { Assistant } from "./assistant.ts";
import { type AssistantChoice, assistantOf } from "./choice.ts";
import { type Loaded, loadConversation } from "./conversation.ts";
import { type Draft, handedOff } from "./draft.ts";
import { draftReply } from "./drafting.ts";
import { withManners } from "./manners.ts";
import { type SavedState, savedStateOf } from "./memory.ts";
import { AccessChanged, Overtaken, watchFor } from "./overtaking.ts";
import { freshProgress, type Progress } from "./progress.ts";
import { type Request, requestFrom } from "./request/request.ts";
import { shopOrdersNamed } from "./request/shop-orders.ts";
import { composeResponse } from "./response/compose.ts";
import { lastWordOf, topicAfter } from "./response/last-word.ts";
import { Records } from "./tools/records.ts";

const TRIES_BEFORE_STAFF = 2;

/** Carries a case as far as it can go, saving after each step. */
export async function advance(
  store: Store,
  choice: AssistantChoice,
  merchantId: string,
  caseId: string,
): Promise<void> {
  let mayResume = true;
  for (let failures = 0; ; ) {
    try {
      const [assistant, attempt] = await store.within(merchantId, async (tx) => {
        const chosen = await assistantOf(tx, choice);
        // Records that cannot be read must fail the attempt and not its loading, or staff could never be called.
        const how = { mayResume, reader: failures === 0 ? chosen : null };
        return [chosen, await Attempt.load(store, tx, caseId, how)] as const;
      });
      // A request that keeps breaking us goes to staff, so that it blocks nothing after it.
      await attempt?.run(assistant, failures >= TRIES_BEFORE_STAFF);
      if (!attempt?.leavesMore) return;
      failures = 0;
    } catch (error) {
      mayResume = !(error instanceof AccessChanged);
      if (error instanceof Overtaken) continue;
      if (++failures > TRIES_BEFORE_STAFF) throw error;
      log.warn({ merchantId, caseId, code: errorCode(error) }, "request failed; trying again");
    }
  }
}

/** One try at a case's next request, good for as long as the case's version is the one it holds. */
class Attempt {
  readonly #store: Store;
  readonly #case: Case;
  readonly #request: Request;
  readonly #records: Records;
  readonly #messageIds: string[];
  readonly #waitingIds: string[];
  readonly #progress: Progress;
  readonly #memory: SavedState["memory"];
  /** Read again from their shop before anything is said of them. */
  #shopOrderIds: string[] = [];
  #version: number;
  /** The part of the request's tokens that the merchant's daily count already holds. */
  #tokensCharged: number;

  private constructor(store: Store, found: Case, saved: SavedState, conversation: Loaded) {
    const request = requestFrom(conversation);
    this.#case = found;
    this.#store = store;
    this.#version = found.version;
    this.#request = request;
    this.#records = new Records(store, request);
    this.#messageIds = conversation.messageIds;
    this.#waitingIds = conversation.waitingIds;
    this.#memory = saved.memory;
    this.#progress = saved.inProgress?.request === this.#requestKey ? saved.inProgress.work : freshProgress();
    this.#tokensCharged = this.#progress.spent.tokens;
  }

  static async load(
    store: Store,
    tx: Tx,
    caseId: string,
    { mayResume, reader }: { mayResume: boolean; reader: Assistant | null },
  ): Promise<Attempt | null> {
    const found = await findCase(tx, caseId);
    if (!found?.activity) return null;
    const saved = savedStateOf(tx, found);
    const conversation = await loadConversation(tx, found, saved);
    const waitsUntil = awaitsFilesUntil(conversation.messages, tx.now);
    if (waitsUntil) return tx.enqueue("advance", caseId, waitsUntil).then(() => null);
    if (conversation.messages.length > 0) {
      const attempt = new Attempt(store, found, mayResume ? saved : { memory: saved.memory }, conversation);
      if (reader) await attempt.#readAhead(tx, reader);
      return attempt;
    }
    // Every unanswered message was deleted.
    const locked = await lockCase(tx, caseId);
    if (locked?.version !== found.version) throw new Overtaken();
    await markHandled(tx, caseId);
    await changeCase(tx, locked, { activity: null, sealed: tx.seal(cases, caseId, { memory: saved.memory }) });
    return null;
  }

  async #readAhead(tx: Tx, assistant: Assistant): Promise<void> {
    this.#shopOrderIds = await shopOrdersNamed(tx, this.#request);
    if (this.#shopOrderIds.length > 0) return;
    await this.#records.readAhead(tx, this.#request.mentions);
    await assistant.readAhead?.(tx, { request: this.#request, records: this.#records });
  }

  get leavesMore(): boolean {
    return this.#waitingIds.length > 0;
  }

  async run(assistant: Assistant, giveUp: boolean): Promise<void> {
    const { merchant } = this.#request;
    await Promise.all(this.#shopOrderIds.map((id) => refreshOrder(this.#store, merchant.id, id)));
    const trace: TraceStep[] = [];
    const run = {
      request: this.#request,
      records: this.#records,
      watch: watchFor(this.#store, merchant, () => ({ id: this.#case.id, version: this.#version })),
      trace,
      save: () => this.#save(),
    };
    const draft = giveUp
      ? withManners(handedOff("model_failed"), this.#request)
      : await draftReply(assistant, run, this.#progress);
    const outcome = await this.#store.within(merchant.id, (tx) =>
      draft.isSilent ? this.#commitSilence(tx, draft) : this.#commit(tx, draft),
    );
    requestsTotal.inc({ outcome });
    await writeTrace(this.#store, merchant.id, this.#case.id, [...trace, { step: "conclude", outcome }]).catch(
      (error: unknown) => {
        log.warn({ caseId: this.#case.id, code: errorCode(error) }, "trace not written");
      },
    );
  }

  /** Saved progress is taken up only for the same words, from the same customer and company, in the same language. */
  get #requestKey(): string {
    const { sharedCompanyId } = this.#request.person;
    return JSON.stringify([
      this.#messageIds,
      this.#request.messages.map(({ rewordedAt }) => rewordedAt),
      this.#request.person.customerId,
      this.#request.language,
      sharedCompanyId,
    ]);
  }

  async #lockUnchanged(tx: Tx): Promise<Case> {
    const locked = await lockCase(tx, this.#case.id);
    if (locked?.version !== this.#version) throw new Overtaken();
    return locked;
  }

  async #save(): Promise<boolean> {
    const { merchant, language } = this.#request;
    const progress = this.#progress;
    const tokens = progress.spent.tokens - this.#tokensCharged;
    const { total } = await this.#store.within(merchant.id, async (tx) => {
      const locked = await this.#lockUnchanged(tx);
      const sealed = tx.seal<SavedState>(cases, locked.id, {
        memory: this.#memory,
        inProgress: { request: this.#requestKey, work: progress },
      });
      const activity = progress.facts.length > 0 ? "drafting" : "investigating";
      await changeCase(tx, locked, {
        sealed,
        activity,
        language,
        procedure: progress.procedure,
        tokens: locked.tokens + tokens,
        version: locked.version + 1,
      });
      return chargeTokens(tx, merchant, tokens);
    });
    this.#version += 1;
    this.#tokensCharged = progress.spent.tokens;
    return (await total) <= merchant.settings.tokensPerDay;
  }

  /** Nothing is said, so the case keeps its last word and its memory. */
  async #commitSilence(tx: Tx, { handOff: asked, dataRequests = [] }: Draft): Promise<string> {
    const held = await this.#lockUnchanged(tx);
    const tokens = this.#progress.spent.tokens - this.#tokensCharged;
    for (const kind of dataRequests) await recordDataRequest(tx, held.id, kind);
    await markHandled(tx, held.id);
    const rested = await changeCase(tx, held, {
      sealed: tx.seal<SavedState>(cases, held.id, { memory: this.#memory }),
      activity: null,
      language: held.firstReplyAt ? held.language : this.#request.language,
      procedure: asked ? "human" : this.#case.procedure,
      tokens: held.tokens + tokens,
      version: held.version + 1,
    });
    const locked = await (asked
      ? handOff(tx, "agent", rested, asked.reason, asked)
      : passOver(tx, rested, this.#messageIds));
    if (this.leavesMore) await reopenMessages(tx, locked, this.#waitingIds);
    if (tokens !== 0) chargeTokens(tx, this.#request.merchant, tokens);
    return asked ? `handed_off:${asked.reason}` : "passed_over";
  }

  /** Everything or nothing. Orders are locked before the case, as they are when a refund is decided. */
  async #commit(tx: Tx, draft: Draft): Promise<string> {
    const progress = this.#progress;
    const response = await composeResponse(tx, this.#request, progress, draft, this.#case.id);
    let [locked, isAllowed] = await Promise.all([this.#lockUnchanged(tx), mayShow(tx, this.#case, response.shows)]);
    if (!isAllowed) throw new AccessChanged();
    if (response.superseded) await voidProposal(tx, "agent", response.superseded, "corrected");
    for (const plan of response.plans) await commitPlan(tx, "agent", locked.id, plan);
    if (response.plans.length > 0) locked = await this.#lockUnchanged(tx);
    for (const { record } of response.quotes) await saveQuote(tx, locked.id, record, null);
    if (progress.photosShow) await describePhotos(tx, locked.id, progress.filesRead ?? [], progress.photosShow);
    for (const text of progress.notes) await addNote(tx, "agent", locked.id, { kind: "agent", text });
    for (const kind of draft.dataRequests ?? []) await recordDataRequest(tx, locked.id, kind);
    const topic = topicAfter(locked, progress.procedure, response);
    if (response.handOff) locked = await handOff(tx, "agent", locked, response.handOff.reason, response.handOff);
    if (draft.needsLink && !locked.awaitingLink) await tellTriage(tx, locked.id, { type: "link" });

    await markHandled(tx, locked.id, response.uncovered);
    const arranged = response.changes.map(({ request }) => request);
    // Details that were since corrected or confirmed must not be confirmed from an older reply.
    if (arranged.length > 0)
      await removeButtons(
        tx,
        locked.id,
        (old) => "request" in old && arranged.some((it) => isSameMatter(it, old.request)),
      );
    if (this.#case.claimedBy && response.reply.answer) response.reply.answer.wasCalled = true;
    await tellCustomer(tx, locked, { ...response.reply, follows: this.#messageIds });
    const awaitingLink = [...((locked.awaitingLink && response.memory.awaitingLink) || []), ...this.#messageIds];
    const memory = { ...response.memory, ...(draft.needsLink && { awaitingLink }) };
    locked = await changeCase(tx, locked, {
      sealed: tx.seal<SavedState>(cases, locked.id, { memory }),
      activity: null,
      ...afterLastWord(this.#request.merchant, locked, lastWordOf(response, draft, this.#request), tx.now),
      topic,
      language: response.reply.language,
      procedure: progress.procedure,
      awaitingLink: locked.awaitingLink || Boolean(draft.needsLink),
      tokens: locked.tokens + progress.spent.tokens - this.#tokensCharged,
      firstReplyAt: locked.firstReplyAt ?? tx.now,
      version: locked.version + 1,
    });
    if (this.leavesMore) await reopenMessages(tx, locked, this.#waitingIds);
    if (progress.spent.tokens !== this.#tokensCharged)
      chargeTokens(tx, this.#request.merchant, progress.spent.tokens - this.#tokensCharged);
    return response.handOff
      ? `handed_off:${response.handOff.reason}`
      : response.plans.some(({ proposal }) => proposal) || response.changes.some(({ stage }) => stage === "submitted")
        ? "proposed"
        : "answered";
  }
}
