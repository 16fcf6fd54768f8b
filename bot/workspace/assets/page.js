import { call, h, peek } from "./dom.js";
import { Pane } from "./pane.js";
import { Tour } from "./tour.js";
import { language, words } from "./words.js";

const RECONNECT_MS = 700;

document.documentElement.lang = language;
const [{ users, homeTeams }, { links = [], tour: plan }] = await Promise.all([whenUp("people"), whenUp("page")]);
const main = document.querySelector("main");
const people = users.filter(({ is_bot }) => !is_bot);
const isStaff = ({ team_id }) => homeTeams.includes(team_id);

/** The demo signs whoever sits in the staff pane in to the site. */
const siteLink = (path) =>
  plan ? `/demo/sign-in?${new URLSearchParams({ user: panes.staff.user, next: path, lang: language })}` : path;
const admin = h("a", { class: "button primary", target: "_blank", rel: "noopener" }, words.admin);

const shared = { everyone: users, siteLink, onDraw, timeZone: plan?.timeZone };
const panes = {
  customer: new Pane("customer", { ...shared, people: people.filter((person) => !isStaff(person)) }),
  staff: new Pane("staff", { ...shared, people: people.filter(isStaff) }),
};
const tour = plan && new Tour(plan, panes, showSide);

function onDraw() {
  admin.href = siteLink("/admin");
  tour?.follow();
}

/** A phone has room for one pane at a time. */
function showSide(side) {
  main.dataset.side = side;
  for (const tab of document.querySelectorAll("#sides button")) tab.ariaPressed = tab.dataset.side === side;
}

function switchLanguage() {
  localStorage.setItem("language", language === "zh" ? "en" : "zh");
  location.reload();
}

async function startOver({ currentTarget }) {
  if (!confirm(words.confirmReset)) return;
  currentTarget.disabled = true;
  // Every open tab, this one too, reloads when it finds the new demo.
  if (!(await call("reset", {}))) currentTarget.disabled = false;
}

async function whenUp(path) {
  for (;;) {
    const answer = await peek(path);
    document.querySelector("#connection").textContent = answer ? "" : words.reconnecting;
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

/** EventSource would give up at the first 503, which is how the demo answers while it starts. */
function listen() {
  const changes = new EventSource("/demo/api/changes");
  changes.addEventListener("message", () => {
    for (const pane of Object.values(panes)) pane.refresh();
  });
  changes.addEventListener("error", async () => {
    changes.close();
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    const { tour: now } = await whenUp("page");
    if (now?.seededAt === plan?.seededAt) listen();
    else location.reload();
  });
}

document.querySelector("#about").textContent = plan ? words.about : words.aboutTrial;
document
  .querySelector(".top nav")
  .append(
    h("button", { type: "button", class: "quiet", onclick: switchLanguage }, words.otherLanguage),
    ...links.map(({ label, href }) => h("a", { class: "button", href }, label[language])),
    ...(plan ? [h("button", { type: "button", class: "quiet", onclick: startOver }, words.reset), admin] : []),
  );
document
  .querySelector("#sides")
  .append(
    ...Object.keys(panes).map((side) =>
      h("button", { type: "button", "data-side": side, onclick: () => showSide(side) }, words[side]),
    ),
  );
showSide("customer");
if (tour) main.prepend(tour.element);
await tour?.open();
listen();
