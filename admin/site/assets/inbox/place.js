// Keeps one's place when a page is drawn: how far the list is scrolled, and where the keyboard is.
import { one, whenDrawn } from "./dom.js";

let before;

const inHand = () => [one(".cases [aria-current]"), one(".story"), one(".subject")];

function focusFirstOf(places) {
  places.find((place) => place && place !== document.body && place.checkVisibility())?.focus({ preventScroll: true });
}

/** Back to the case in hand, and never to wherever the keyboard was before it. */
export const leaveField = () => {
  document.activeElement.blur();
  focusFirstOf(inHand());
};

addEventListener("turbo:before-render", () => {
  before = one(".inbox") && {
    list: one("[data-list]").dataset.list,
    page: one("main").dataset.page,
    focused: document.activeElement,
    top: one(".rows").scrollTop,
  };
});

whenDrawn(() => {
  const isSameList = before?.list === one("[data-list]").dataset.list;
  const isSameCase = before?.page === one("main").dataset.page;
  one(".rows").scrollTop = isSameList ? before.top : 0;
  const row = one(".cases [aria-current]");
  if (!isSameCase) row?.closest("li").scrollIntoView({ block: "nearest" });
  if (before && (document.activeElement === document.body || !document.activeElement.checkVisibility())) {
    // A menu has shut, or a button has gone with what it did.
    const places = [before.focused, before.focused.closest(".menu")?.querySelector("summary")];
    focusFirstOf([...places, ...inHand()]);
  }
  before = undefined;
});
