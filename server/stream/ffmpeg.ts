import { execFile, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import type { Logger } from 'pino';
import type { StreamConfig } from './settings.ts';

const OLDEST_VERSION = 5;
const KEPT_ERROR_CHARACTERS = 2000;

export interface Run {
  /** Resolves once the process has gone, with whether it succeeded. */
  ended: Promise<boolean>;
  kill: () => void;
}

export interface Ffmpeg {
  /**
   * Every run ends by itself if the server is killed: either it reads its media from `input`, which
   * then closes, or its options make it give up on a silent source.
   */
  run: (options: string[], input: Readable, onOutput: (bytes: Buffer) => void) => Run;
  /** Options for H.264 that every viewer can decode. */
  x264: string[];
  /** The same, at the source's size and with a keyframe each second. */
  encodeVideo: string[];
  stop: () => Promise<unknown>;
}

/** Lets options be written as they would be typed. No value may hold a space. */
export const words = (...lines: (string | false | undefined)[]): string[] =>
  lines.flatMap((line) => (line ? line.split(' ') : []));

/** Gives ffmpeg, or says what is wrong with it. */
export async function findFfmpeg(config: StreamConfig, log: Logger): Promise<Ffmpeg | string> {
  const answer = await promisify(execFile)(config.ffmpeg, ['-version']).catch(() => undefined);
  if (!answer?.stdout.startsWith('ffmpeg version')) return `"${config.ffmpeg}" could not be run`;
  // A build from git has no number, and is taken to be recent.
  const version = Number(/^ffmpeg version n?(\d+)\./.exec(answer.stdout)?.[1] ?? Infinity);
  if (version < OLDEST_VERSION) return `ffmpeg ${version} is too old`;

  const runs = new Set<Run>();
  const x264 = words(
    `-c:v libx264 -preset ${config.x264Preset} -tune zerolatency -profile:v baseline`,
    '-pix_fmt yuv420p -sc_threshold 0 -flags:v +global_header',
  );
  return {
    x264,
    encodeVideo: [
      ...x264,
      ...words(
        '-vf fps=30,crop=trunc(iw/2)*2:trunc(ih/2)*2 -g 30 -crf 23 -maxrate 4500k -bufsize 4500k',
      ),
    ],
    run(options, input, onOutput) {
      const child = spawn(config.ffmpeg, ['-v', 'error', '-nostdin', ...options]);
      let errors = '';
      const note = (text: unknown): void =>
        void (errors = (errors + String(text)).slice(-KEPT_ERROR_CHARACTERS));
      child.on('error', note);
      child.stderr.on('data', note);
      input.pipe(child.stdin).on('error', note);
      child.stdout.on('data', (bytes: Buffer) => {
        try {
          if (!child.killed) onOutput(bytes);
        } catch (error) {
          log.warn({ err: error }, "ffmpeg's output could not be used");
          run.kill();
        }
      });
      const run: Run = {
        kill: () => void child.kill('SIGKILL'),
        ended: new Promise((resolve) => {
          child.once('close', (code, signal) => {
            if (code !== 0 && !child.killed) log.warn({ code, signal, errors }, 'ffmpeg failed');
            runs.delete(run);
            resolve(code === 0);
          });
        }),
      };
      runs.add(run);
      return run;
    },
    stop: () => Promise.all([...runs].map((run) => (run.kill(), run.ended))),
  };
}
