// Ticks many Connect channels at once. Sharing orders is never ticked for anyone.
const boxes = () => [...document.querySelectorAll(".offers [name^='bind.']")];
let lastTicked;

addEventListener("click", ({ target, shiftKey }) => {
  if (target.matches("[data-tick-suggested]"))
    for (const box of boxes()) box.checked ||= box.closest("[data-suggested]") !== null;
  if (!target.matches(".offers [name^='bind.']")) return;
  const ends = [lastTicked, target].map((box) => boxes().indexOf(box));
  if (shiftKey && ends[0] >= 0)
    for (const box of boxes().slice(Math.min(...ends), Math.max(...ends) + 1)) box.checked = target.checked;
  lastTicked = target;
});
