// The browser's own SHA-256 needs a whole file in memory, and is missing on a page without TLS.

const primes = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, _, all) =>
  all.every((divisor) => divisor >= number || number % divisor !== 0),
);
/** @type {(root: number) => number} The first 32 bits after the point. */
const fractionBits = (root) => Math.floor((root % 1) * 2 ** 32);
const roundConstants = Int32Array.from(primes, (prime) => fractionBits(Math.cbrt(prime)));
const initialState = Int32Array.from(primes.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)));
/** A multiple of the block's 64 bytes, and small enough for the page to stay lively. */
const pieceSize = 1 << 21;

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/**
 * Mixes whole blocks into the state.
 * @param {Int32Array} state
 * @param {DataView} blocks
 */
function compress(state, blocks) {
  const words = new Int32Array(64);
  for (let start = 0; start < blocks.byteLength; start += 64) {
    for (let index = 0; index < 16; index++) words[index] = blocks.getInt32(start + 4 * index);
    for (let index = 16; index < 64; index++) {
      const early = words[index - 15];
      const late = words[index - 2];
      const earlyMix = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
      const lateMix = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
      words[index] = words[index - 16] + earlyMix + words[index - 7] + lateMix;
    }
    let { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f, 6: g, 7: h } = state;
    for (let index = 0; index < 64; index++) {
      const choice = (e & f) ^ (~e & g);
      const majority = (a & b) ^ (a & c) ^ (b & c);
      const sum =
        (h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + roundConstants[index] + words[index]) | 0;
      h = g;
      g = f;
      f = e;
      e = (d + sum) | 0;
      d = c;
      c = b;
      b = a;
      a = (sum + (rotate(b, 2) ^ rotate(b, 13) ^ rotate(b, 22)) + majority) | 0;
    }
    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
    state[4] += e;
    state[5] += f;
    state[6] += g;
    state[7] += h;
  }
}

/**
 * A file's SHA-256 in hexadecimal, read piece by piece.
 * @param {Blob} file
 * @param {AbortSignal} [signal]
 */
export async function sha256(file, signal) {
  const state = initialState.slice();
  const wholeLength = file.size - (file.size % 64);
  for (let start = 0; start < wholeLength; start += pieceSize) {
    if (signal?.aborted) throw new Error("stopped");
    compress(state, new DataView(await file.slice(start, Math.min(wholeLength, start + pieceSize)).arrayBuffer()));
  }
  // The last bytes are followed by a one bit, zeros, and the length in bits.
  const rest = new Uint8Array(await file.slice(wholeLength).arrayBuffer());
  const padded = new Uint8Array(rest.length < 56 ? 64 : 128);
  padded.set([...rest, 0x80]);
  const ending = new DataView(padded.buffer);
  ending.setBigUint64(padded.length - 8, BigInt(file.size * 8));
  compress(state, ending);
  return [...state].map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
