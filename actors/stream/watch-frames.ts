const POLL_MS = 500;
/** How long a picture may stand still before its connection counts as broken. */
const STALL_MS = 4000;

interface FrameListeners {
  onFirstFrame: () => void;
  onStall: () => void;
}

/**
 * Reports when a video first has a picture and when that picture stops moving. It counts
 * frames, because a WebRTC video's clock runs on while nothing arrives.
 */
export function watchFrames(video: HTMLVideoElement, listeners: FrameListeners): () => void {
  let hasStarted = false;
  let progress = -1;
  let stillMs = 0;

  function checkStart(): void {
    if (hasStarted || video.paused || video.videoWidth === 0) return;
    if (video.readyState < HTMLMediaElement.HAVE_CURRENT_DATA) return;
    hasStarted = true;
    listeners.onFirstFrame();
  }

  function poll(): void {
    checkStart();
    // Safari's own HLS counts no frames, but its clock does stop.
    const now = video.getVideoPlaybackQuality().totalVideoFrames || video.currentTime;
    // A hidden tab decodes no pictures, so it cannot be judged.
    stillMs = !hasStarted || document.hidden || now !== progress ? 0 : stillMs + POLL_MS;
    progress = now;
    if (stillMs >= STALL_MS) listeners.onStall();
  }

  const watching = new AbortController();
  for (const name of ['playing', 'resize', 'loadeddata']) {
    video.addEventListener(name, checkStart, { signal: watching.signal });
  }
  const timer = setInterval(poll, POLL_MS);
  return () => {
    clearInterval(timer);
    watching.abort();
  };
}
