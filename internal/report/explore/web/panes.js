import { readAddress, updateAddress } from "./address.js";
import { byId, html } from "./dom.js";

/** The least that a pane can be made, and what an arrow key moves its edge by, in pixels. */
const [MIN_PANE, NUDGE] = [80, 32];
/** The widths at which page.css arranges the panes anew. */
const LAYOUTS = ["(width < 1100px)", "(width < 720px)", "(height < 500px)"];

/** The frame of the page: its tabs, the edges that resize the panes, and the theme. */
export class Panes {
  grid = byId("panes");
  tabs = [...byId("tabs").querySelectorAll("button")];

  /** @param {() => void} redraw is called when a pane appears or changes its size */
  constructor(redraw) {
    this.redraw = redraw;
    byId("theme").onclick = switchTheme;
    for (const tab of this.tabs) tab.onclick = () => this.open(tab.value);
    for (const pane of this.grid.querySelectorAll("section")) pane.append(this.grip(pane, "column"), this.grip(pane, "row"));
    for (const layout of LAYOUTS) matchMedia(layout).onchange = () => this.grid.removeAttribute("style");
    addEventListener("resize", redraw);
    for (const menu of document.querySelectorAll("select")) releaseAfterClick(menu);
  }

  /** A narrow screen shows one view at a time. @param {string} name */
  open(name) {
    this.grid.dataset.tab = name;
    for (const tab of this.tabs) tab.ariaPressed = String(tab.value === name);
    updateAddress({ tab: name === "source" ? undefined : name });
    this.grid.dispatchEvent(new Event("tab"));
    this.redraw();
  }

  restore() {
    const wanted = readAddress().get("tab");
    const name = this.tabs.find((tab) => tab.value === wanted && !tab.hidden)?.value ?? "source";
    if (name !== this.grid.dataset.tab) this.open(name);
  }

  revealSource() {
    if (!byId("source-pane").checkVisibility() || !byId("details-pane").checkVisibility()) this.open("source");
  }

  /** The handle on a pane's left or top edge. The style sheet shows those that lie between two panes. @param {Element} pane @param {"column" | "row"} axis */
  grip(pane, axis) {
    const isColumn = axis === "column";
    const grip = html("div", `grip between-${axis}s`);
    Object.assign(grip, { role: "separator", tabIndex: 0, ariaOrientation: isColumn ? "vertical" : "horizontal", ariaLabel: "Resize" });
    const edge = () => pane.getBoundingClientRect()[isColumn ? "x" : "y"];
    grip.onpointerdown = (event) => {
      event.preventDefault();
      grip.setPointerCapture(event.pointerId);
    };
    grip.onpointermove = ({ pointerId, x, y }) => {
      if (grip.hasPointerCapture(pointerId)) this.resize(axis, edge(), (isColumn ? x : y) - edge());
    };
    grip.onkeydown = (event) => {
      const direction = (isColumn ? ["ArrowLeft", "", "ArrowRight"] : ["ArrowUp", "", "ArrowDown"]).indexOf(event.key) - 1;
      if (Math.abs(direction) !== 1) return;
      event.preventDefault();
      this.resize(axis, edge(), direction * NUDGE);
    };
    return grip;
  }

  /** Moves the grid's line that is at a place on the screen. @param {"column" | "row"} axis @param {number} edge @param {number} by */
  resize(axis, edge, by) {
    const sizes = getComputedStyle(this.grid).getPropertyValue(`grid-template-${axis}s`).split(" ").map(Number.parseFloat);
    let before = 0;
    for (let end = this.grid.getBoundingClientRect()[axis === "column" ? "x" : "y"] + sizes[0]; end < edge - MIN_PANE / 8; )
      end += sizes[++before];
    const moved = Math.min(Math.max(by, MIN_PANE - sizes[before]), sizes[before + 1] - MIN_PANE);
    sizes[before] += moved;
    sizes[before + 1] -= moved;
    for (const [i, size] of sizes.entries()) this.grid.style.setProperty(`--${axis}-${i + 1}`, `${size}fr`);
    this.redraw();
  }
}

/** A menu that kept the focus would take the keys of the timeline. @param {HTMLSelectElement} menu */
function releaseAfterClick(menu) {
  let byPointer = false;
  for (const type of ["pointerdown", "keydown"]) {
    menu.addEventListener(type, () => {
      byPointer = type === "pointerdown";
    });
  }
  menu.addEventListener("change", () => byPointer && menu.blur());
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}
