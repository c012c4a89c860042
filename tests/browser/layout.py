"""A script that lists what is wrong with how a game's page is laid out just now."""

FAULTS = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(
    (it) => it.checkVisibility({ visibilityProperty: true }));
  const name = (it) => it.id || it.ariaLabel || it.textContent;
  const faults = [];
  // On a phone the window's own size grows with whatever overflows.
  const { clientWidth: innerWidth, clientHeight: innerHeight } = document.documentElement;
  for (const it of shown("#game :is(canvas, button, a, .stats p, #cross, #panel)")) {
    const { left, top, right, bottom, width, height } = it.getBoundingClientRect();
    if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1)
      faults.push(`${name(it)} is cut off`);
    if (it.matches("button, a") && Math.min(width, height) < 24) faults.push(`${name(it)} is too small`);
  }
  const parts = shown("canvas, .stats p, #pad > *, #bar, [data-layout=bar] #panel");
  for (const one of parts)
    for (const other of parts.slice(parts.indexOf(one) + 1)) {
      const [a, b] = [one, other].map((it) => it.getBoundingClientRect());
      if (Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 2)
        faults.push(`${name(one)} lies over ${name(other)}`);
    }
  const { width, height } = canvas.getBoundingClientRect();
  if (Math.abs(width / height / (canvas.width / canvas.height) - 1) > 0.01)
    faults.push("the board is stretched");
  if (Math.max(width / innerWidth, height / innerHeight) < 0.55) faults.push("the board is small");
  if (getComputedStyle(canvas).imageRendering !== "pixelated") faults.push("the board is blurred");
  if (panel.scrollHeight > panel.clientHeight + 1) faults.push("the menu scrolls");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
  return faults;
}"""
