import { h } from "../core/dom.js";
import { ask } from "../core/overlays.js";

const shortcuts = {
  Anywhere: {
    "/": "Search",
    F: "Favourite",
    A: "Add to album",
    S: "Slideshow",
    Delete: "Delete",
    "Ctrl Z": "Undo the last change",
    Esc: "Close, or end the selection",
  },
  "In a grid": {
    "← ↑ → ↓": "Move, and with Shift select",
    Enter: "Open",
    Space: "Select",
    "Ctrl A": "Select all",
    "+ −": "Zoom",
    U: "Uncropped pictures, or squares",
    G: "Go to date",
    "[ ]": "Move a photo or an album earlier or later",
  },
  "In the viewer": {
    "← →": "Previous, next",
    Space: "Play",
    "+ − Z": "Zoom",
    I: "Info",
    R: "Rotate",
    E: "Edit",
    C: "Crop",
  },
  "In a slideshow": { "← →": "Previous, next", Space: "Pause", F: "Full screen" },
};

export function showShortcuts() {
  const groups = Object.entries(shortcuts).flatMap(([title, group]) => {
    const rows = Object.entries(group).flatMap(([keys, meaning]) => [
      h("dt", {}, ...keys.split(" ").map((key) => h("kbd", {}, key))),
      h("dd", {}, meaning),
    ]);
    return [h("h3", {}, title), h("dl", { class: "keys" }, ...rows)];
  });
  ask({ title: "Keyboard shortcuts" }, ...groups);
}
