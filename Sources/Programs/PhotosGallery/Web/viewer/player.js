import { finishJob, mediaURL } from "../core/api.js";

/**
 * Whether the browser can show a file. With a codec that it lacks, it may play only the sound and report no error.
 * @param {HTMLMediaElement} player
 * @param {string} url
 * @returns {Promise<boolean>}
 */
function load(player, url) {
  return new Promise((resolve) => {
    player.onloadedmetadata = () => resolve(!(player instanceof HTMLVideoElement) || player.videoWidth > 0);
    player.onerror = () => resolve(false);
    player.src = url;
  });
}

/**
 * Plays an asset's own movie, or an H.264 copy if that fails at the start or later. It settles only if it gives up.
 * @param {HTMLMediaElement} player
 * @param {import("../core/api.js").Asset} asset
 * @param {import("./notice.js").Notice} notice
 * @param {AbortSignal} signal
 */
export async function play(player, asset, notice, signal) {
  /** @type {(url: string) => Promise<void>} */
  const playUntilFailure = async (url) => {
    const time = player.currentTime;
    if (!(await load(player, url))) return;
    notice.hide();
    player.classList.add("ready");
    if (time > 0) player.currentTime = time;
    // If the browser forbids playing unasked, the controls are there.
    player.play().catch(() => {});
    await new Promise((resolve) => (player.onerror = resolve));
  };

  await playUntilFailure(mediaURL(asset, "video"));
  if (!player.isConnected) return;
  /** @type {(fraction: number) => void} */
  const onProgress = (fraction) => notice.showWork("Converting for this browser…", fraction);
  await finishJob(`assets/${asset.id}/h264`, onProgress, signal);
  if (!player.isConnected) return notice.hide();
  await playUntilFailure(mediaURL(asset, "h264"));
  throw new Error(`This browser cannot play ${asset.filename}. You can download it from the info panel.`);
}
