import { pino } from 'pino';
import type { Finding } from '#server/platform/findings.ts';
import { createLifecycle } from '#server/platform/lifecycle.ts';
import { certificateOf } from './rtmp/tls.ts';
import type { StreamConfig } from './settings.ts';
import { announcedAddressOf, isPublic, STANDARD_PORTS, startTools } from './set-up.ts';

/** Starts ffmpeg and the media worker as a server would, but on a port of their own. */
export async function examineVideoPrograms(config: StreamConfig): Promise<Finding[]> {
  const log = pino({ enabled: false });
  const lifecycle = createLifecycle(log);
  const missingParts: Parameters<typeof startTools>[0]['missingParts'] = [];
  const onLoopback = { ...config, mediaHost: '127.0.0.1', webrtcPort: undefined, workers: 1 };
  await startTools({ log, lifecycle, missingParts, mode: 'demo' }, onLoopback).finally(
    lifecycle.stop,
  );

  const names = { ffmpeg: 'ffmpeg', mediaWorker: 'Media worker' };
  return Object.entries(names).map(([part, name]): Finding => {
    const missing = missingParts.find((one) => one.part === part);
    return missing
      ? { name, level: 'fault', text: `${missing.effect} ${missing.remedy}` }
      : { name, level: 'ok', text: 'It runs.' };
  });
}

export async function examineVideo(config: StreamConfig): Promise<Finding[]> {
  const findings = await examineVideoPrograms(config);
  const address = announcedAddressOf(config);
  const name = 'WebRTC address';
  findings.push(
    isPublic(address)
      ? { name, level: 'ok', text: `Browsers are sent to ${address}.` }
      : {
          name,
          level: 'warning',
          text: `${address} is not public, so from outside webcams cannot broadcast and viewers get only HLS. Set FOOTLIGHT_WEBRTC_ANNOUNCED_ADDRESS to this machine's public IP address.`,
        },
  );
  return [...findings, examineRtmps(config)];
}

function examineRtmps(config: StreamConfig): Finding {
  const name = 'RTMPS';
  try {
    if (certificateOf(config) ?? config.rtmpUrl?.startsWith('rtmps:'))
      return { name, level: 'ok', text: 'OBS is given an encrypted address.' };
    const text =
      'Stream keys and paid shows from OBS travel unencrypted. Set FOOTLIGHT_RTMPS_CERTIFICATE and FOOTLIGHT_RTMPS_KEY.';
    return { name, level: 'warning', text };
  } catch (error) {
    return { name, level: 'fault', text: (error as Error).message };
  }
}

/** The TCP ports that video needs in production, each with the setting that changes it. */
export function videoPortsOf(config: StreamConfig): { setting: string; port: number }[] {
  const { rtmpPort = STANDARD_PORTS.rtmp, webrtcPort = STANDARD_PORTS.webrtc, workers } = config;
  return [
    { setting: 'FOOTLIGHT_RTMP_PORT', port: rtmpPort },
    ...Array.from({ length: workers }, (_, at) => ({
      setting: 'FOOTLIGHT_WEBRTC_PORT',
      port: webrtcPort + at,
    })),
  ];
}
