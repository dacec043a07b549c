import { commandOf } from '#actors/shell/calls.ts';
import { speedDateRoutes } from '#protocol/match/speed-date.ts';
import { tikichatRoutes } from '#protocol/match/tikichat.ts';

export const reportMatch = {
  tikichat: commandOf(tikichatRoutes.report),
  'speed-date': commandOf(speedDateRoutes.report),
};

/** The picture on screen, for a report. */
export function stillOf(video: HTMLVideoElement | null | undefined): string | null {
  if (!video?.videoWidth) return null;
  const canvas = Object.assign(document.createElement('canvas'), {
    width: video.videoWidth,
    height: video.videoHeight,
  });
  canvas.getContext('2d')?.drawImage(video, 0, 0);
  return canvas.toDataURL('image/jpeg', 0.8);
}
