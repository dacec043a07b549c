import { spawn } from 'node:child_process';
import { setPriority } from 'node:os';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import type { Platform } from '#server/platform/index.ts';
import { streamSettings } from '#server/stream/index.ts';
import { mediaSettings } from '../settings.ts';

/** The parts of ffprobe's answer that we read. */
export interface Probe {
  format: { duration?: string };
  streams: {
    index: number;
    codec_type: string;
    codec_name?: string;
    width?: number;
    height?: number;
    duration?: string;
    avg_frame_rate?: string;
    color_transfer?: string;
    disposition?: { attached_pic?: number };
  }[];
}

/** ffmpeg for stored files. It runs at a low priority, so that live rooms come first. */
export interface Encoder {
  probe: (path: string) => Promise<Probe>;
  /** `options` go between the input and the output. */
  toMp4: (input: string[], options: string[], outPath: string) => Promise<void>;
  frameAt: (path: string, seconds: number) => Promise<Buffer>;
}

/** A playlist or a script that poses as a video could otherwise read other files or addresses. */
export const inputOf = (path: string): string[] => [
  ...['-protocol_whitelist', 'file', '-format_whitelist', 'mov,matroska,avi,mpegts,flv'],
  ...['-i', path],
];

/** Lets options be written as they would be typed. No value may hold a space. */
export const typed = (line: string): string[] => line.split(' ');

export function createEncoder(platform: Platform, signal: AbortSignal): Encoder {
  const { ffmpeg, x264Preset } = platform.settings(streamSettings);
  const { ffprobe } = platform.settings(mediaSettings);

  function run(program: string, options: string[], keepsOutput = true): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const child = spawn(program, ['-v', 'error', ...options], {
        ...{ signal, killSignal: 'SIGKILL' },
        stdio: ['ignore', 'pipe', 'pipe'],
      });
      const output: Buffer[] = [];
      let errors = '';
      let failure: NodeJS.ErrnoException | undefined;
      try {
        if (child.pid) setPriority(child.pid, 5);
      } catch {
        // It has ended already.
      }
      child.stdout.on('data', (bytes: Buffer) => keepsOutput && output.push(bytes));
      child.stderr.on('data', (text: Buffer) => (errors = (errors + String(text)).slice(-2000)));
      child.on('error', (error) => (failure = error));
      child.once('close', (code, killedBy) => {
        if (failure?.code === 'ENOENT') return reject(uploadRefusals.video_unavailable());
        if (failure || killedBy) return reject(failure ?? new Error(`ffmpeg got ${killedBy}`));
        if (/no space left/i.test(errors)) return reject(uploadRefusals.disk_full());
        if (code === 0) return resolve(Buffer.concat(output));
        platform.log.info({ errors }, 'ffmpeg refused a file');
        reject(uploadRefusals.file_truncated());
      });
    });
  }

  return {
    async probe(path) {
      const answer = await run(ffprobe, [
        ...typed('-of json -show_format -show_streams'),
        ...inputOf(path),
      ]);
      return JSON.parse(String(answer)) as Probe;
    },
    async toMp4(input, options, outPath) {
      await run(
        ffmpeg,
        [
          ...['-y', ...input, ...options],
          ...typed(`-c:v libx264 -preset ${x264Preset} -crf 22 -pix_fmt yuv420p`),
          ...typed('-map_metadata -1 -map_chapters -1 -movflags +faststart -f mp4'),
          outPath,
          // If the server is killed, writing this second output fails, and that ends the run.
          ...typed('-map 0:v:0 -c copy -flush_packets 1 -f framecrc pipe:1'),
        ],
        false,
      );
    },
    frameAt: (path, seconds) =>
      run(ffmpeg, [
        ...['-ss', seconds.toFixed(3), ...inputOf(path)],
        ...typed('-frames:v 1 -c:v png -compression_level 1 -f image2pipe pipe:1'),
      ]),
  };
}
