import { drawBlocks, markup } from "./blocks.js";
import { call, h, peek } from "./dom.js";
import { openModal } from "./modal.js";
import { language, words } from "./words.js";

const HOME = "home";
const PICTURES = /^image\/(?:png|jpeg|gif|webp)$/;

/** One person's Slack window. */
export class Pane {
  #channels = [];
  #seen = new Map();
  #drawn = new Map();
  #threadTs;
  #dialog;
  #refreshes = 0;

  constructor(role, { people, everyone, siteLink, onDraw, timeZone }) {
    Object.assign(this, { role, everyone, siteLink, onDraw, timeZone, user: people[0]?.id });
    const options = people.map(({ id, name, title }) =>
      h("option", { value: id }, [name, halfOf(title)].filter(Boolean).join(" · ")),
    );
    this.person = h("select", { "aria-label": words.actAs, onchange: () => this.show(this.person.value) }, options);
    this.tabs = h("nav", { class: "channels", "aria-label": words[role] });
    this.log = h("div", { class: "log", role: "log", tabindex: 0, "aria-label": words[role] });
    this.input = h("input", {
      placeholder: words.write,
      "aria-label": words.write,
      autocomplete: "off",
      required: true,
    });
    const leaveThread = h(
      "button",
      { type: "button", class: "link", onclick: () => this.#replyIn(undefined) },
      words.cancel,
    );
    this.replying = h("p", { class: "replying", hidden: true }, `${words.replying} · `, leaveThread);
    const picker = h("input", { type: "file", onchange: () => this.#attach(picker) });
    this.composer = h(
      "form",
      { class: "composer", onsubmit: (event) => this.#submit(event) },
      this.input,
      role === "customer" &&
        h("button", { type: "button", class: "quiet", title: words.attach, onclick: () => picker.click() }, words.file),
      h("button", null, words.send),
    );
    document
      .getElementById(role)
      .append(
        h("header", null, h("h2", null, words[role]), this.person),
        this.tabs,
        this.log,
        this.replying,
        this.composer,
      );
  }

  async show(user, channel) {
    if (user !== this.user) this.#seen.clear();
    Object.assign(this, { user, channel });
    this.person.value = user;
    this.#replyIn(undefined);
    if (channel === HOME) await call("home", { user });
    await this.refresh();
    this.log.scrollTop = channel === HOME ? 0 : this.log.scrollHeight;
    const tab = this.tabs.querySelector("[aria-current]");
    if (tab) this.tabs.scrollLeft = tab.offsetLeft + tab.offsetWidth - this.tabs.clientWidth * 0.8;
  }

  async say(text, file) {
    // Just after a change of person, their channel is not known yet.
    if (!this.channel) await this.refresh();
    const message = { user: this.user, channel: this.channel, text, thread_ts: this.#threadTs };
    const sent = await call(file ? "files" : "messages", { ...message, ...file });
    this.log.scrollTop = this.#threadTs ? this.log.scrollTop : this.log.scrollHeight;
    return sent;
  }

  messagesIn(channel) {
    return this.#channels.find(({ id }) => id === channel)?.messages ?? [];
  }

  nameOf(id) {
    return [...this.everyone, ...this.#channels].find((each) => each.id === id)?.name ?? id;
  }

  buttonOf(ts, actionId) {
    return this.log.querySelector(`.message[data-ts="${ts}"] [data-action="${actionId}"]`);
  }

  async refresh() {
    const turn = ++this.#refreshes;
    const view = this.user && (await peek(`view?user=${this.user}`));
    if (!view || turn !== this.#refreshes) return;
    this.#channels = view.channels.filter(({ is_im, messages }) => !is_im || messages.length > 0);
    const [first] = this.#channels;
    if (this.role === "staff") this.#channels.unshift({ id: HOME, messages: [] });
    const open = this.#channels.find(({ id }) => id === this.channel) ?? first ?? this.#channels[0];
    if (!open) return this.#drawLog([]);
    this.channel = open.id;
    // What was there when this person sat down is not news.
    for (const { id, messages } of this.#seen.size === 0 ? this.#channels : [open]) this.#seen.set(id, messages.length);
    const hadFocus = this.tabs.contains(document.activeElement) && document.activeElement.dataset.channel;
    this.tabs.replaceChildren(...this.#channels.map((channel) => this.#tab(channel)));
    if (hadFocus) this.tabs.querySelector(`[data-channel="${hadFocus}"]`)?.focus();
    this.composer.hidden = open.id === HOME;
    if (open.id === HOME) this.#drawHome(view.home);
    else this.#drawLog(open.messages);
    this.onDraw();
    if (this.#dialog?.dataset.view === view.modal?.hash) return;
    this.#dialog?.remove();
    this.#dialog = view.modal && openModal(view.modal, this.user, this.#scene());
  }

  #tab({ id, name, is_im, is_private, messages }) {
    const unread = messages.length - (this.#seen.get(id) ?? 0);
    const label = id === HOME ? words.home : is_im ? words.direct : name;
    const kind = id === HOME || is_im ? "" : is_private ? "private" : "public";
    const attributes = {
      class: `channel ${kind}`,
      type: "button",
      "data-channel": id,
      "aria-current": id === this.channel && "true",
      onclick: () => this.show(this.user, id),
    };
    return h("button", attributes, label, unread > 0 && h("span", { class: "unread" }, String(unread)));
  }

  #drawHome(home) {
    if (home && this.log.firstChild?.dataset.view === home.hash) return;
    const press = (action_id, value) => call("home/clicks", { user: this.user, action_id, value });
    const blocks = drawBlocks(home?.blocks ?? [], { ...this.#scene(), press });
    this.log.replaceChildren(h("div", { class: "home body", "data-view": home?.hash }, blocks));
  }

  /** A thread that has not changed keeps its element, and with it any focus or selection. */
  #drawLog(messages) {
    const wasAtEnd = this.log.scrollHeight - this.log.scrollTop - this.log.clientHeight < 120;
    const drawn = new Map();
    for (const root of messages.filter(({ thread_ts }) => !thread_ts)) {
      const replies = messages.filter(({ thread_ts }) => thread_ts === root.ts);
      const key = JSON.stringify([this.user, root, replies]);
      drawn.set(key, this.#drawn.get(key) ?? this.#thread(root, replies));
    }
    this.#drawn = drawn;
    const wanted =
      drawn.size > 0
        ? [...drawn.values()]
        : [h("p", { class: "empty" }, this.role === "staff" ? words.emptyStaff : words.emptyCustomer)];
    for (const [position, element] of wanted.entries())
      if (this.log.children[position] !== element) this.log.insertBefore(element, this.log.children[position] ?? null);
    while (this.log.children.length > wanted.length) this.log.lastChild.remove();
    if (wasAtEnd) this.log.scrollTop = this.log.scrollHeight;
  }

  #thread(root, replies) {
    const reply =
      !root.is_ephemeral &&
      h("button", { type: "button", class: "link reply", onclick: () => this.#replyIn(root.ts) }, words.reply);
    return h(
      "article",
      { class: "thread", "data-ts": root.ts },
      this.#message(root),
      h(
        "div",
        { class: "replies" },
        replies.map((each) => this.#message(each)),
      ),
      reply,
    );
  }

  #message(message) {
    const scene = this.#scene(message);
    const name = scene.nameOf(message.user);
    const at = new Date(message.ts * 1000);
    const dayOf = (moment) => moment.toLocaleDateString(language, { timeZone: this.timeZone });
    const day = dayOf(at) !== dayOf(new Date()) && { month: "short", day: "numeric" };
    const time = at.toLocaleString(language, { ...day, timeZone: this.timeZone, hour: "numeric", minute: "2-digit" });
    const shade = this.everyone.findIndex(({ id }) => id === message.user) % 5;
    const avatar = message.bot_id
      ? h("img", { class: "avatar", src: "/demo/assets/icon.svg", alt: "" })
      : h("span", { class: `avatar shade-${shade}`, "aria-hidden": "true" }, name[0]);
    const byline = h(
      "p",
      { class: "byline" },
      h("strong", null, name),
      message.bot_id && h("span", { class: "tag" }, words.app),
      h("time", null, time),
      message.is_ephemeral && h("em", null, words.onlyYou),
    );
    const content = message.blocks
      ? drawBlocks(message.blocks, scene)
      : h("div", { class: "text" }, markup(message.text, scene));
    const files = message.files?.map((file) => this.#file(file));
    // A picture, since not every system has a font for emoji.
    const eyes = () => h("img", { src: "/demo/assets/eyes.svg", alt: "👀", width: 16, height: 12 });
    const reactions = message.reactions?.map(({ name, count }) =>
      h("span", { class: "reaction" }, name === "eyes" ? eyes() : `:${name}:`, String(count)),
    );
    return h(
      "div",
      { class: message.is_ephemeral ? "message ephemeral" : "message", "data-ts": message.ts },
      avatar,
      h("div", { class: "body" }, byline, content, files, reactions),
    );
  }

  #file({ id, name, mimetype, size }) {
    const href = `/demo/api/files/${id}?user=${this.user}`;
    const kind = name.split(".").at(-1).slice(0, 4).toUpperCase();
    return h(
      "a",
      { class: "file", href, download: name },
      PICTURES.test(mimetype) ? h("img", { src: href, alt: "" }) : h("span", { class: "kind" }, kind),
      h("span", null, h("strong", null, name), size && h("small", { class: "size" }, `${Math.ceil(size / 1024)} KB`)),
    );
  }

  #scene(message) {
    return {
      nameOf: (id) => this.nameOf(id),
      siteLink: this.siteLink,
      timeZone: this.timeZone,
      press: (action_id, value) =>
        call("clicks", { user: this.user, channel: message.channel, ts: message.ts, action_id, value }),
      reveal: async (channel, ts) => {
        await this.show(this.user, channel);
        this.log.querySelector(`[data-ts="${ts}"]`)?.scrollIntoView({ block: "nearest" });
        this.#replyIn(ts);
      },
    };
  }

  #replyIn(threadTs) {
    this.#threadTs = threadTs;
    this.replying.hidden = !threadTs;
    for (const thread of this.log.children)
      thread.classList.toggle("chosen", Boolean(threadTs) && thread.dataset.ts === threadTs);
    if (threadTs) this.input.focus();
  }

  /** A file with no words belongs to what came before, so unless a thread is chosen it joins this person's newest. */
  async #attach(picker) {
    const [file] = picker.files;
    if (!file) return;
    const base64 = await base64Of(file);
    picker.value = "";
    const text = this.input.value;
    const { user, channel } = this;
    const { messages = [], is_im } = this.#channels.find(({ id }) => id === channel) ?? {};
    const newest = is_im || text ? undefined : messages.findLast((message) => message.user === user);
    const thread_ts = this.#threadTs ?? newest?.thread_ts ?? newest?.ts;
    if (await call("files", { user, channel, thread_ts, text, name: file.name, base64 })) this.input.value = "";
  }

  async #submit(event) {
    event.preventDefault();
    const text = this.input.value;
    this.input.value = "";
    if (!(await this.say(text))) this.input.value = text;
  }
}

/** Of a title such as "approver 审批人", the half in the page's language. */
function halfOf(title) {
  return /^(?<en>\P{Script=Han}+) (?<zh>\p{Script=Han}.*)$/u.exec(title)?.groups[language] ?? title;
}

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",").at(-1));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
