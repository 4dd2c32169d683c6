// Scanning: while a view has a <video data-scans>, each QR code that the camera sees is sent with that video's form.
import { $, made, pause } from "./helpers.js";
import { isSending } from "./sending.js";

const BETWEEN_LOOKS_MS = 80;
const A_LOOK = { effort: Infinity, timeLimit: 60 };
// A game's code has some 80 modules a side, which the usual 640 by 480 pixels would run together.
const WANTED = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } } };

export async function scanIfAsked() {
  const video = $("[data-scans]");
  if (!video) return;
  let stream;
  try {
    stream = video.srcObject = await navigator.mediaDevices.getUserMedia(WANTED);
    await video.play();
    await watch(video, (await import("./qr-decode.js")).default);
  } catch {
    video.hidden = true;
    $("[data-no-camera]", video.parentElement).hidden = false;
  } finally {
    stream?.getTracks().forEach((track) => track.stop());
  }
}

// A code that was refused is not sent again while it stays in sight.
async function watch(video, decodeQR) {
  const [form, canvas] = [video.closest("form"), made("canvas")];
  const field = $("[data-upload]", form);
  for (; video.isConnected; await pause(BETWEEN_LOOKS_MS)) {
    if (isSending() || document.hidden || !video.videoWidth) continue;
    const text = codeIn(frameOf(video, canvas), decodeQR);
    if (!text || text === field.value) continue;
    field.value = text;
    form.requestSubmit();
  }
}

// The square in the middle, which is what the player sees.
function frameOf(video, canvas) {
  const side = (canvas.width = canvas.height = Math.min(video.videoWidth, video.videoHeight));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.drawImage(video, (side - video.videoWidth) / 2, (side - video.videoHeight) / 2);
  return context.getImageData(0, 0, side, side);
}

function codeIn(frame, decodeQR) {
  try {
    return decodeQR(frame, A_LOOK);
  } catch {
    return null; // It throws when it finds none.
  }
}
