// @ts-check
// The browser's camera. Whatever fails here is thrown as a CameraError, in words for the screen.

const CHOSEN_CAMERA = "dealer-assist-camera";
// A browser gives the mode nearest to this.
const WANTED = { width: { ideal: 3840 }, height: { ideal: 2160 } };
const JPEG_QUALITY = 0.9;

const NEEDS_HTTPS =
  "A browser gives its camera only to HTTPS. Open this page at an https:// address.";
const STOPPED = "The camera has stopped. Check that it is plugged in, then try again.";
const IN_USE = "The camera is in use. Close the program or tab that has it, then try again.";
/** @type {Record<string, string>} */
const PROBLEMS = {
  NotAllowedError: "The camera is blocked. Allow it beside the browser's address, then try again.",
  NotFoundError: "No camera was found. Plug one in, then try again.",
  NotReadableError: IN_USE,
  AbortError: IN_USE,
};

export class CameraError extends Error {}

/**
 * @typedef {object} Camera
 * @property {HTMLVideoElement} video The live picture. It may be put on the page.
 * @property {string} id The device's.
 * @property {() => Promise<Blob>} frame The picture at this moment, as a JPEG.
 * @property {() => void} close
 */

/**
 * Opens the camera that was chosen on this device, or else the rear one, or else any.
 * @returns {Promise<Camera>}
 */
export async function openCamera() {
  if (!window.isSecureContext) throw new CameraError(NEEDS_HTTPS);
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  /** @type {MediaStreamTrack | undefined} */
  let track;
  try {
    const stream = await chosenStream();
    [track] = stream.getVideoTracks();
    video.srcObject = stream;
    await video.play();
  } catch (error) {
    track?.stop();
    const { name } = /** @type {Error} */ (error);
    throw new CameraError(PROBLEMS[name] ?? STOPPED, { cause: error });
  }
  return {
    video,
    id: track.getSettings().deviceId ?? "",
    frame: () => frameOf(video, track),
    close: () => track.stop(),
  };
}

async function chosenStream() {
  const id = localStorage.getItem(CHOSEN_CAMERA);
  const isPluggedIn = (await listCameras()).some((camera) => camera.id === id);
  // Chromium follows only an exact id.
  const which = id && isPluggedIn ? { deviceId: { exact: id } } : { facingMode: "environment" };
  return navigator.mediaDevices.getUserMedia({ video: { ...WANTED, ...which } });
}

/** A browser names its cameras only once it has been allowed to open one. */
export async function listCameras() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices
    .filter((device) => device.kind === "videoinput")
    .map((device, place) => ({ id: device.deviceId, name: device.label || `Camera ${place + 1}` }));
}

/** @param {string} id The camera that every page on this device opens from here on. */
export function chooseCamera(id) {
  localStorage.setItem(CHOSEN_CAMERA, id);
}

/**
 * @param {HTMLVideoElement} video
 * @param {MediaStreamTrack} track
 * @returns {Promise<Blob>}
 */
async function frameOf(video, track) {
  // A video that has stopped goes on showing its last picture, which must never be read again.
  if (track.readyState === "ended" || track.muted) throw new CameraError(STOPPED);
  try {
    // Taking a video off the page pauses it.
    await video.play();
    const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
    canvas.getContext("2d")?.drawImage(video, 0, 0);
    return await canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY });
  } catch (error) {
    throw new CameraError(STOPPED, { cause: error });
  }
}

/**
 * @param {Blob} picture
 * @returns {Promise<string>}
 */
export function base64Of(picture) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = () => reject(new CameraError(STOPPED, { cause: reader.error }));
    reader.readAsDataURL(picture);
  });
}
