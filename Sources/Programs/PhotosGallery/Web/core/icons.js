import { h } from "./dom.js";

/** @type {(x: number, y: number, radius: number) => string} */
const circle = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** @type {(x: number, y: number, width: number, height: number) => string} */
const box = (x, y, width, height) =>
  `M${x + 2} ${y}h${width - 4}q2 0 2 2v${height - 4}q0 2-2 2h${4 - width}q-2 0-2-2v${4 - height}q0-2 2-2z`;

const eye = `M2.5 12Q6 5.5 12 5.5T21.5 12Q18 18.5 12 18.5T2.5 12z${circle(12, 12, 2.7)}`;
const tray = "M4 15v3q0 2 2 2h12q2 0 2-2v-3";

/** Outlines on a square of 24. */
const paths = {
  album: `${box(4, 8, 16, 12)}M6.5 5.2h11M9 2.6h6`,
  albumAdd: `${box(4, 7, 16, 14)}M7 3.8h10M12 11v6M9 14h6`,
  back: "M15 4.5L7.5 12l7.5 7.5",
  burst: `${box(9, 5, 12, 14)}M6 7v10M3 9v6`,
  calendar: `${box(4, 5, 16, 15)}M4 10h16M8.5 3v4M15.5 3v4`,
  camera: `M5 7h2.5L9 4.5h6L16.5 7H19q2 0 2 2v8q0 2-2 2H5q-2 0-2-2V9q0-2 2-2z${circle(12, 12.7, 3.2)}`,
  check: "M5.5 12.5l4.3 4.3 8.7-9.3",
  clock: `${circle(12, 12, 8.5)}M12 7v5l3.3 2`,
  close: "M6 6l12 12M18 6L6 18",
  cloud: "M7 18.5a4.3 4.3 0 0 1-.6-8.55a5.7 5.7 0 0 1 11.1.6a4 4 0 0 1-.5 7.95z",
  compare: `${box(3.5, 4.5, 17, 15)}M12 2.5v19M12 15.5l4.5 4M12 10.5l8 7.5M12.5 6l8 7.5`,
  copy: `${box(8.5, 8.5, 12, 12)}M15.5 5.5q0-2-2-2h-8q-2 0-2 2v8q0 2 2 2`,
  crop: "M6.5 2.5v13q0 2 2 2h13M2.5 6.5h13q2 0 2 2v13",
  download: `${tray}M12 4v11M7.5 10.5L12 15l4.5-4.5`,
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  enhance: "M4 20L15 9M17.5 2.5v4M15.5 4.5h4M20 10.5v3M18.5 12h3M10 3.5v3M8.5 5h3",
  file: "M7 3h7l5 5v11q0 2-2 2H7q-2 0-2-2V5q0-2 2-2zM13.5 3v5.5H19",
  flip: "M12 3v18M8.5 7v10H3zM15.5 7v10H21z",
  folder: "M5 5h4.2l2 2.5H19q2 0 2 2V17q0 2-2 2H5q-2 0-2-2V7q0-2 2-2z",
  forward: "M9 4.5l7.5 7.5L9 19.5",
  globe: `${circle(12, 12, 8.5)}M3.5 12h17M12 3.5q-7.5 8.5 0 17q7.5-8.5 0-17`,
  guess: `${box(4, 5, 16, 16)}M8.5 3v3M15.5 3v3M9.8 11.2a2.2 2.2 0 1 1 3.3 1.9q-1.1.6-1.1 1.6M12 17.6v.1`,
  heart: "M12 20C6 16 3.3 12.6 3.3 9.2a4.6 4.6 0 0 1 8.7-2a4.6 4.6 0 0 1 8.7 2C20.7 12.6 18 16 12 20z",
  hide: `${eye}M4.5 4l15 16`,
  info: `${circle(12, 12, 9)}M12 11v5.5M12 7.6v.1`,
  keyboard: `${box(2.5, 6, 19, 12)}M8 14.5h8M6.5 10h.1M10.2 10h.1M13.8 10h.1M17.5 10h.1`,
  letter: "M5.5 19.5L12 4.5l6.5 15M8 14h8",
  link: "M10 14l4-4M8.5 10.5l-3 3a3.5 3.5 0 0 0 5 5l3-3M15.5 13.5l3-3a3.5 3.5 0 0 0-5-5l-3 3",
  live: circle(12, 12, 2) + circle(12, 12, 5.5) + circle(12, 12, 9),
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M5 12h14",
  more: circle(5.5, 12, 0.8) + circle(12, 12, 0.8) + circle(18.5, 12, 0.8),
  panorama: "M3 6q9 3 18 0v12q-9-3-18 0z",
  pause: "M8.5 5v14M15.5 5v14",
  people: `${circle(9, 9, 3.2)}M2.5 19.5q.8-4.5 6.5-4.5t6.5 4.5M15.5 6a3.1 3.1 0 0 1 0 6M18 15.4q3 .9 3.5 4.1`,
  person: `${circle(12, 8.5, 3.7)}M4.5 20q1-5 7.5-5t7.5 5`,
  phone: `${box(6.5, 2.5, 11, 19)}M11 18.3h2`,
  photo: `${box(3, 4.5, 18, 15)}M3.5 16.5l5-5 5 5 2.5-2.5 4.5 4${circle(16, 9.2, 1.2)}`,
  pin: `M12 21q-6.5-6.3-6.5-11a6.5 6.5 0 0 1 13 0q0 4.7-6.5 11z${circle(12, 10, 2.2)}`,
  play: "M7.5 4.5v15L19.5 12z",
  plus: "M12 5v14M5 12h14",
  remove: `${circle(12, 12, 8.5)}M8 12h8`,
  restore: "M8.5 4.5L4 9l4.5 4.5M4 9h10.5a5.3 5.3 0 0 1 0 10.6H10",
  rotate: `${box(4, 10, 11, 11)}M10 4.5h3.5Q19 4.5 19 10v2M21.5 9.5L19 12l-2.5-2.5`,
  rotateBack: `${box(9, 10, 11, 11)}M14 4.5h-3.5Q5 4.5 5 10v2M2.5 9.5L5 12l2.5-2.5`,
  rows: box(3, 4, 10.5, 6.5) + box(16, 4, 5, 6.5) + box(3, 13.5, 5, 6.5) + box(10.5, 13.5, 10.5, 6.5),
  screen: "M4 9V6q0-2 2-2h3M15 4h3q2 0 2 2v3M20 15v3q0 2-2 2h-3M9 20H6q-2 0-2-2v-3",
  scrub: "M8 9.5l4-4 4 4M8 14.5l4 4 4-4",
  search: `${circle(10.5, 10.5, 6.5)}M15.5 15.5l5 5`,
  select: `${circle(12, 12, 9)}M8 12.3l2.8 2.8L16 9.3`,
  share: `${circle(6, 12, 2.5)}${circle(17.5, 5.5, 2.5)}${circle(17.5, 18.5, 2.5)}M8.2 10.8l7.1-4M8.2 13.2l7.1 4`,
  show: eye,
  shrink: "M9 4v3q0 2-2 2H4M20 9h-3q-2 0-2-2V4M15 20v-3q0-2 2-2h3M4 15h3q2 0 2 2v3",
  sortDown: "M4 6h16M4 12h11M4 18h6",
  sortUp: "M4 6h6M4 12h11M4 18h16",
  sliders: `M4 7h8M17 7h3M4 17h3M12 17h8${circle(14.5, 7, 2.5)}${circle(9.5, 17, 2.5)}`,
  sound: `M9 17.5V6l10-2v11.5${circle(6.5, 17.5, 2.5)}${circle(16.5, 15.5, 2.5)}`,
  squares: box(4, 4, 6.5, 6.5) + box(13.5, 4, 6.5, 6.5) + box(4, 13.5, 6.5, 6.5) + box(13.5, 13.5, 6.5, 6.5),
  star: "M12 3.5l2.6 5.6 6.1.8-4.5 4.2 1.2 6.1-5.4-3-5.4 3 1.2-6.1-4.5-4.2 6.1-.8z",
  sync: "M4.2 10.5a8 8 0 0 1 14.6-2.7M19.5 3.5V8H15M19.8 13.5a8 8 0 0 1-14.6 2.7M4.5 20.5V16H9",
  tag: "M4 4h8l8.5 8.5-8 8L4 12zM8.3 8.3h.1",
  trash: "M4 6.5h16M9 6.5V3.8h6v2.7M6 6.5l.9 12q.1 2 2 2h6.2q1.9 0 2-2l.9-12M10 10.5v6M14 10.5v6",
  trim: `${circle(6, 6.5, 2.7)}${circle(6, 17.5, 2.7)}M8.2 8.1L20.5 18M8.2 15.9L20.5 6`,
  trip: `${box(3, 7.5, 18, 12.5)}M9 7.5V4.5h6v3M7.5 7.5V20M16.5 7.5V20`,
  upload: `${tray}M12 15V4M7.5 8.5L12 4l4.5 4.5`,
  video: `${box(2.5, 6, 13, 12)}M15.5 10.5l6-3.5v10l-6-3.5`,
  warning: "M12 4l9.5 16h-19zM12 10v4.5M12 17.3v.1",
  zoom: `${circle(10.5, 10.5, 6.5)}M15.5 15.5l5 5M10.5 8v5M8 10.5h5`,
};

/** @typedef {keyof typeof paths} IconName */

/** @param {IconName} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const [svg, path] = [document.createElementNS(namespace, "svg"), document.createElementNS(namespace, "path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", paths[name]);
  svg.append(path);
  return svg;
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(button: HTMLButtonElement) => unknown} action
 * @param {import("./dom.js").Attributes} attributes
 */
export function iconButton(name, label, action, attributes = {}) {
  const names = { type: "button", class: "icon-button", title: label, "aria-label": label, "data-key": name };
  const button = h("button", { ...names, ...attributes }, icon(name));
  button.onclick = () => action(button);
  return button;
}
