// The arithmetic of the sliders. The saved render comes from the same steps, in `AdjustedLight` and `light.c`.

/** @typedef {"exposure" | "contrast" | "highlights" | "shadows" | "saturation" | "warmth" | "tint" | "fade"} Slider */
/** @typedef {Partial<Record<Slider, number>>} Settings */

/** Rows of the matrices between linear sRGB and linear Display P3, in which the adjustments work. */
const toWide = [0.82246, 0.17754, 0, 0.03319, 0.96681, 0, 0.01708, 0.0724, 0.91052];
const fromWide = [1.22494, -0.22494, 0, -0.04206, 1.04206, 0, -0.01964, -0.07864, 1.09828];
const identity = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const [redShare, greenShare, blueShare] = [0.22897, 0.69174, 0.07929];

/** The light of each level of 8 bits. */
const lights = Float32Array.from({ length: 256 }, (_, index) => {
  const level = index / 255;
  return level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;
});

const levelSteps = 16384;
/** The level of 8 bits for each step of light. */
const levels = Uint8ClampedArray.from({ length: levelSteps + 1 }, (_, step) => {
  const light = step / levelSteps;
  return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
});

/** @param {number} value */
function bounded(value) {
  return Math.min(Math.max(value, 0), 1);
}

/**
 * Writes the adjusted pixels of `source` into `target`, which has its size and either colour space.
 * @param {ImageData} source
 * @param {boolean} isWide Whether the source's levels are Display P3.
 * @param {Required<Settings>} settings
 * @param {ImageData} target
 */
export function adjust(source, isWide, settings, target) {
  const input = source.data;
  const output = target.data;
  const entry = withGains(isWide ? identity : toWide, settings);
  const exit = target.colorSpace === "display-p3" ? identity : fromWide;
  const toneFactors = tabulate((brightness) => toneFactor(brightness * toneRange, settings));
  const curve = tabulate((level) => curved(level, settings));
  const colorfulness = 1 + settings.saturation;
  for (let at = 0; at < input.length; at += 4) {
    const storedRed = lights[input[at]];
    const storedGreen = lights[input[at + 1]];
    const storedBlue = lights[input[at + 2]];
    let red = entry[0] * storedRed + entry[1] * storedGreen + entry[2] * storedBlue;
    let green = entry[3] * storedRed + entry[4] * storedGreen + entry[5] * storedBlue;
    let blue = entry[6] * storedRed + entry[7] * storedGreen + entry[8] * storedBlue;
    const luminance = redShare * red + greenShare * green + blueShare * blue;
    const factor = lookUp(toneFactors, luminance / toneRange ** 2);
    red = lookUp(curve, (luminance + (red - luminance) * colorfulness) * factor);
    green = lookUp(curve, (luminance + (green - luminance) * colorfulness) * factor);
    blue = lookUp(curve, (luminance + (blue - luminance) * colorfulness) * factor);
    output[at] = levelOf(exit[0] * red + exit[1] * green + exit[2] * blue);
    output[at + 1] = levelOf(exit[3] * red + exit[4] * green + exit[5] * blue);
    output[at + 2] = levelOf(exit[6] * red + exit[7] * green + exit[8] * blue);
    output[at + 3] = input[at + 3];
  }
}

/** The brightness above which shadows and highlights change no further. */
const toneRange = 1.3;
const tableSteps = 4096;

/** @param {(brightness: number) => number} formula Takes the square root of light from 0 to 1. */
function tabulate(formula) {
  return Float32Array.from({ length: tableSteps + 1 }, (_, step) => formula(step / tableSteps));
}

/**
 * @param {Float32Array} table
 * @param {number} light
 */
function lookUp(table, light) {
  return table[(Math.sqrt(bounded(light)) * tableSteps + 0.5) | 0];
}

/** @param {number} light */
function levelOf(light) {
  return levels[(bounded(light) * levelSteps + 0.5) | 0];
}

/**
 * Returns a matrix with exposure and white balance applied after it.
 * @param {number[]} matrix
 * @param {Required<Settings>} settings
 */
function withGains(matrix, { exposure, warmth, tint }) {
  const balance = [2 ** (0.35 * warmth), 2 ** (-0.25 * tint), 2 ** (-0.5 * warmth)];
  const luminance = redShare * balance[0] + greenShare * balance[1] + blueShare * balance[2];
  const gain = 2 ** exposure / luminance;
  return Float64Array.from(matrix, (weight, index) => weight * balance[Math.floor(index / 3)] * gain);
}

/**
 * @param {number} brightness The square root of a pixel's luminance.
 * @param {Required<Settings>} settings
 */
function toneFactor(brightness, { shadows, highlights }) {
  const shadow = bounded(1 - brightness) ** 3;
  const height = bounded((brightness - 0.45) / 0.85);
  const change = 2.5 * shadows * shadow + 0.8 * highlights * height * height * (3 - 2 * height);
  return change >= 0 ? 1 + change : 1 / (1 - change);
}

/**
 * Returns the light of one channel after contrast and fading.
 * @param {number} level The square root of its light before.
 * @param {Required<Settings>} settings
 */
function curved(level, { contrast, fade }) {
  const contrasted = level + 0.9 * contrast * level * (1 - level) * (2 * level - 1);
  return (contrasted + 0.2 * fade * (1 - contrasted)) ** 2;
}
