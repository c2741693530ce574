/** The camera's live picture, and stills from it. */

const FINE_QUALITY = 0.93;
/** A browser gives the nearest that the camera has. */
const MOST_DETAIL = { width: { ideal: 4032 }, height: { ideal: 3024 } };

type StillCamera = new (track: MediaStreamTrack) => { takePhoto(): Promise<Blob> };

export async function startCamera(): Promise<MediaStream> {
  return navigator.mediaDevices.getUserMedia({
    video: { facingMode: "environment", ...MOST_DETAIL },
  });
}

export function stopCamera(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

/** A phone's still has more pixels than its video, where the browser can ask for one. */
export async function takePhoto(video: HTMLVideoElement): Promise<Blob> {
  const { ImageCapture } = globalThis as { ImageCapture?: StillCamera };
  const [track] = (video.srcObject as MediaStream).getVideoTracks();
  const still =
    ImageCapture && track && (await new ImageCapture(track).takePhoto().catch(() => {}));
  if (still && still.type === "image/jpeg") return still;
  const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
  canvas.getContext("2d")?.drawImage(video, 0, 0);
  return canvas.convertToBlob({ type: "image/jpeg", quality: FINE_QUALITY });
}
