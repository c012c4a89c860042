"""A script that lists what is wrong with how a game's page is laid out just now."""

FAULTS = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(
    (it) => it.checkVisibility({ visibilityProperty: true }));
  const name = (it) => it.id || it.ariaLabel || it.textContent;
  const faults = [];
  // On a phone the window's own size grows with whatever overflows.
  const { clientWidth: innerWidth, clientHeight: innerHeight } = document.documentElement;
  const smallest = matchMedia("(pointer: coarse)").matches ? 44 : 24;
  const controls = "button, a, label.button, [role=radiogroup] label, input:not([type=radio], [type=file])";
  for (const it of shown(`#game :is(canvas, .stats p, .cross, #panel, ${controls})`)) {
    const { left, top, right, bottom, width, height } = it.getBoundingClientRect();
    if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1)
      faults.push(`${name(it)} is cut off`);
    // Each of the pad's four arms is a third of it.
    const least = it.matches(".cross") ? 3 * smallest : it.matches(controls) ? smallest : 0;
    if (Math.min(width, height) < least - 0.5) faults.push(`${name(it)} is too small`);
  }
  for (const figure of shown("td bdi"))
    if (/^[\\d.s>]+$/.test(figure.textContent) && figure.getClientRects().length > 1)
      faults.push(`${figure.textContent} wraps`);
  const pads = "#pad > *, #keys :is(.cross, button)";
  const parts = shown(`canvas, .stats p, ${pads}, #bar, [data-layout=bar] #panel`);
  for (const one of parts)
    for (const other of parts.slice(parts.indexOf(one) + 1)) {
      const [a, b] = [one, other].map((it) => it.getBoundingClientRect());
      if (Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 2)
        faults.push(`${name(one)} lies over ${name(other)}`);
    }
  const buttons = shown("#cabinet :is(button, .button):not([data-hole], .letters *)");
  for (const one of buttons)
    for (const other of buttons.slice(buttons.indexOf(one) + 1)) {
      const [a, b] = [one, other].map((it) => it.getBoundingClientRect());
      // A button's shadow is its lower edge.
      const gap = Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom - 4, b.top - a.bottom - 4);
      if (one.offsetParent === other.offsetParent && gap < 3.5)
        faults.push(`${name(one)} touches ${name(other)}`);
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
