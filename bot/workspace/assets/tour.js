import { call, h, peek } from "./dom.js";
import { language, words } from "./words.js";

const offers = ({ blocks = [] }, actionId) =>
  blocks.some(({ elements }) => elements?.some(({ action_id }) => action_id === actionId));

/** Leads through the demo's steps. Where a step stands is read from the two panes, so any way of acting counts. */
export class Tour {
  #saved;
  #items;

  constructor(plan, panes, showSide) {
    Object.assign(this, { plan, panes, showSide, buyer: plan.buyer[language] });
    const saved = JSON.parse(localStorage.getItem("tour"));
    this.#saved = saved?.seededAt === plan.seededAt ? saved : { seededAt: plan.seededAt };
    this.#saved[language] ??= { current: 0, sent: [], cards: [], done: [] };
    this.progress = this.#saved[language];
    this.#items = plan.steps.map((step, position) => this.#item(step, position));
    this.searchModel = h("p", { class: "small-print" });
    this.more = h(
      "details",
      { id: "suggestions" },
      h("summary", null, words.moreToTry),
      plan.more.map(({ title, suggestions }) => [
        h("h3", null, title[language]),
        suggestions.map((suggestion) => this.#suggestion(suggestion)),
      ]),
      this.searchModel,
    );
    this.element = h(
      "aside",
      { id: "tour", "aria-label": words.tour },
      h("h2", null, words.tour),
      h("ol", null, this.#items),
      this.more,
      h("p", { class: "small-print" }, words.simulation),
    );
  }

  async open() {
    if (this.#saved.staffLanguage !== language && (await call(`language/${language}`, {})))
      this.#saved.staffLanguage = language;
    this.#showSearchModel();
    await this.#choose(this.progress.current);
  }

  /** Says what comes next, and points to its button. */
  follow() {
    const { current, sent, cards, done } = this.progress;
    const step = this.plan.steps[current];
    const { cue, message, isOver, isAnswered } = sent[current]
      ? this.#standing(step, sent[current], cards[current])
      : {};
    if (cue?.side === "staff") cards[current] = message.ts;
    if (isOver) done[current] = true;
    localStorage.setItem("tour", JSON.stringify(this.#saved));

    for (const [position, item] of this.#items.entries()) {
      item.classList.toggle("done", Boolean(done[position]));
      item.firstChild.ariaCurrent = position === current ? "step" : null;
      item.lastChild.hidden = position !== current;
    }
    const [prompt, hint, next] = this.#items[current].lastChild.children;
    const waiting = sent[current] ? (isAnswered ? words.seeThread : words.waiting) : "";
    const said = done[current] ? step.after[language] : (cue?.hint[language] ?? waiting);
    if (hint.textContent !== said) hint.textContent = said;
    prompt.hidden = Boolean(sent[current]);
    next.hidden = !done[current] || current === this.plan.steps.length - 1;
    document.body.classList.toggle("touring", sent.length > 0);

    const cued = cue && !done[current] ? [document.querySelector(`#sides [data-side="${cue.side}"]`)] : [];
    if (cued.length > 0) cued.push(this.panes[cue.side].buttonOf(message.ts, cue.actionId));
    for (const element of document.querySelectorAll(".cued")) element.classList.toggle("cued", cued.includes(element));
    for (const element of cued) element?.classList.add("cued");
  }

  /** `cardTs` is the card that staff were pointed to. The step is over once that has lost its button. */
  #standing({ cues, watch }, ts, cardTs) {
    const until = this.progress.sent.filter((other) => other > ts).sort()[0] ?? "9";
    // Someone whom staff already have gets no second card.
    const isTheirCase = (each) =>
      watch?.channel === this.plan.staff.channel && JSON.stringify(each.blocks ?? []).includes(`<@${this.buyer.user}>`);
    const fromQinghe = {
      customer: this.panes.customer
        .messagesIn(this.buyer.channel)
        .filter((each) => each.bot_id && each.thread_ts === ts),
      staff: this.panes.staff
        .messagesIn(watch?.channel)
        .filter((each) => (cardTs ? each.ts === cardTs : (each.ts > ts && each.ts < until) || isTheirCase(each))),
    };
    const isAnswered = fromQinghe.customer.length > 0;
    const offering = ({ side, actionId }) => fromQinghe[side].findLast((each) => offers(each, actionId));
    const cue = cues.findLast(offering);
    const isDecided = cardTs && fromQinghe.staff.length > 0 && cue?.side !== "staff";
    return { cue, message: cue && offering(cue), isAnswered, isOver: watch ? isDecided : isAnswered };
  }

  #item(step, position) {
    const send = async ({ currentTarget }) => {
      currentTarget.disabled = true;
      this.progress.sent[position] = (await this.#send({ ...step, ...this.buyer }))?.ts;
      currentTarget.disabled = false;
      this.follow();
      item.firstChild.focus();
    };
    const onward = async () => {
      await this.#choose(position + 1);
      this.#items[position + 1].querySelector(".prompt button").focus();
    };
    const item = h(
      "li",
      null,
      h(
        "button",
        { type: "button", class: "step", onclick: () => this.#choose(position) },
        h("span", { class: "number", "aria-hidden": "true" }, String(position + 1)),
        h("span", { class: "title" }, step.title[language]),
      ),
      h(
        "div",
        { class: "guide", "data-title": step.title[language], hidden: "" },
        h(
          "div",
          { class: "prompt" },
          h("q", null, step.text[language]),
          h(
            "button",
            { type: "button", class: "primary", onclick: send },
            words.sendAs(this.panes.customer.nameOf(this.buyer.user)),
          ),
        ),
        h("p", { "aria-live": "polite" }),
        h("button", { type: "button", class: "primary", onclick: onward }, words.nextStep),
      ),
    );
    return item;
  }

  async #choose(position) {
    this.progress.current = position;
    this.follow();
    const { watch } = this.plan.steps[position];
    const { staff } = this.panes;
    const staying = staff.channel ? staff : this.plan.staff;
    await this.#look({ ...this.buyer, watch: (this.progress.sent[position] && watch) || staying });
  }

  #look({ user, channel, watch }) {
    const { customer, staff } = this.panes;
    this.showSide("customer");
    return Promise.all([customer.show(user, channel), watch && staff.show(watch.user ?? staff.user, watch.channel)]);
  }

  async #send(prompt) {
    await this.#look(prompt);
    return this.panes.customer.say(prompt.text[language], prompt.file);
  }

  #suggestion(suggestion) {
    const onclick = () => {
      // On a phone the open list covers the conversation.
      if (getComputedStyle(this.more).position === "absolute") this.more.open = false;
      return this.#send(suggestion);
    };
    return h(
      "button",
      { type: "button", class: "suggestion", onclick },
      h("span", null, suggestion.text[language]),
      h("small", null, suggestion.shows[language]),
    );
  }

  async #showSearchModel() {
    const model = await peek("search-model");
    if (model) this.searchModel.textContent = model[language];
    if (["ready", "off"].includes(model?.phase)) return;
    setTimeout(() => this.#showSearchModel(), model?.phase === "failed" ? 30_000 : 1000);
  }
}
