import type { Transport } from '#machines/stream/delivery.machine.ts';
import type { Sound } from '#machines/stream/sound.machine.ts';

/** A video element on loan to one connection. */
export interface Screen {
  video: HTMLVideoElement;
  /** Starts playing. A refusal goes to the stage's `onBlocked` listeners. */
  play: () => void;
  /** Leaves a copy of the picture on the stage, if this screen is the one showing. */
  holdLastFrame: () => void;
  release: () => void;
}

/**
 * Where the picture is drawn. Each transport has its own video element, so that one can start
 * unseen while the other still plays.
 */
export interface Stage {
  element: HTMLElement;
  borrow: (transport: Transport) => Screen;
  /** Brings a transport's picture and sound to the front. */
  show: (transport: Transport | null) => void;
  /** Forgets the last frame, which otherwise stands in while nothing plays. */
  blank: () => void;
  setSound: (sound: Sound) => void;
  /** Plays again after the browser paused. Inside a click, it lifts any ban on autoplay. */
  resume: () => void;
  onBlocked: (what: 'sound' | 'video', listener: () => void) => () => void;
}

function layer<K extends 'video' | 'canvas'>(tag: K): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.style.cssText = 'position:absolute;inset:0;width:100%;height:100%;object-fit:contain';
  element.ariaHidden = 'true';
  return element;
}

function createVideo(): HTMLVideoElement {
  return Object.assign(layer('video'), { muted: true, defaultMuted: true, playsInline: true });
}

export function createStage(): Stage {
  const element = document.createElement('div');
  // Safari allows sound element by element, so both are kept for as long as the player lives.
  const videos: Record<Transport, HTMLVideoElement> = { webrtc: createVideo(), hls: createVideo() };
  const still = layer('canvas');
  const listeners = { sound: new Set<() => void>(), video: new Set<() => void>() };
  let front: HTMLVideoElement | undefined;
  let sound: Sound = { volume: 1, isOn: false };

  function play(video: HTMLVideoElement): void {
    if (!video.srcObject && !video.getAttribute('src')) return;
    const wasMuted = video.muted;
    video.play().catch((error: unknown) => {
      // Anything else is a play that was overtaken, or a failure that the connection reports.
      if (!(error instanceof DOMException && error.name === 'NotAllowedError')) return;
      for (const listener of listeners[wasMuted ? 'video' : 'sound']) listener();
    });
  }

  function arrange(): void {
    for (const video of Object.values(videos)) {
      video.style.opacity = video === front ? '1' : '0';
      video.volume = sound.volume;
      video.muted = !sound.isOn || video !== front;
    }
    // Unmuting without a click pauses the video. Playing again tells us whether that happened.
    if (front) play(front);
  }

  /** Browsers pause when headphones are unplugged. Going on aloud could give the viewer away. */
  function silenceIfPaused(video: HTMLVideoElement): void {
    if (video !== front || video.muted || !video.paused || video.ended) return;
    for (const listener of listeners.sound) listener();
  }

  function holdLastFrame(video: HTMLVideoElement): void {
    if (video !== front || video.videoWidth === 0) return;
    still.width = video.videoWidth;
    still.height = video.videoHeight;
    still.getContext('2d')?.drawImage(video, 0, 0);
    element.append(still);
  }

  function borrow(transport: Transport): Screen {
    const video = videos[transport];
    arrange();
    element.append(video);
    return {
      video,
      play: () => play(video),
      holdLastFrame: () => holdLastFrame(video),
      release() {
        if (video === front) front = undefined;
        video.srcObject = null;
        video.removeAttribute('src');
        video.load();
        video.remove();
      },
    };
  }

  for (const video of Object.values(videos)) video.onpause = () => silenceIfPaused(video);

  return {
    element,
    borrow,
    show(transport) {
      front = transport ? videos[transport] : undefined;
      arrange();
      still.remove();
    },
    blank() {
      front = undefined;
      still.remove();
      arrange();
    },
    setSound(next) {
      sound = next;
      // Spends the viewer's click on the idle element too, so that a fallback keeps its sound.
      if (next.isOn) for (const video of Object.values(videos)) video.muted = false;
      arrange();
    },
    resume: () => Object.values(videos).forEach(play),
    onBlocked(what, listener) {
      listeners[what].add(listener);
      return () => listeners[what].delete(listener);
    },
  };
}
