import type { BroadcastState, EndReason } from '#protocol/stream/video.ts';
import type { Capture } from '../stream/camera.machine.ts';
import type { Grant } from '../stream/delivery.machine.ts';

export function sampleGrant(token: string, offers = { webrtc: true, hls: true }): Grant {
  return {
    status: 1,
    expires_in_seconds: 60,
    rtpCapabilities: offers.webrtc ? {} : null,
    stream: {
      ...{ edge_servers: [], ffmpeg_server: '', ingest_server: '', origin_server: '' },
      ...{ width: 1280, height: 720, quality_renditions: 1, has_audio: true },
      stream_name: `epoch-of-${token}`,
      ...{ qualities: { webrtc: [720], hls: [720, 480, 240] }, rewind_url: null, is_vr: false },
      has_fixed_keyframes: false,
      audience: 'public',
      token,
      hls_url: offers.hls ? `/hls/${token}/index.m3u8` : null,
    },
  };
}

export function sampleCapture(differences: Partial<Capture> = {}): Capture {
  return {
    stream: {} as MediaStream,
    cameraId: 'front',
    microphoneId: 'headset',
    width: 1280,
    height: 720,
    facesModel: true,
    microphoneProblem: null,
    ...differences,
  };
}

export function liveBroadcast(
  name: string | null,
  source: BroadcastState['source'] = 'webrtc',
): BroadcastState {
  const nothing = {
    live_since: null,
    live_seconds: null,
    health: null,
    last_end: null,
    last_refused: null,
    audience: 'public',
    show_kind: null,
    is_switching: false,
  } as const;
  return { ...nothing, video_status: 'online', stream_name: name, source };
}

export function endedBroadcast(reason: EndReason): BroadcastState {
  return {
    ...liveBroadcast(null, null),
    video_status: 'offline',
    last_end: { reason, source: 'webrtc', at: '2027-01-01T00:00:00.000Z' },
  };
}
