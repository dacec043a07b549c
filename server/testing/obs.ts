import { spawn } from 'node:child_process';

export interface ObsOptions {
  /** As `GET video/streamer_settings` gives them in `obs`. */
  server: string;
  stream_key: string;
  audio?: boolean;
  bFrames?: boolean;
  size?: string;
  frameRate?: number;
  keyframeSeconds?: number;
  /** Further output options, which override the standard ones. */
  extra?: string[];
}

/** ffmpeg, broadcasting a moving test pattern in real time as OBS would. */
export interface Obs {
  /** Resolves with what ffmpeg printed, which includes the server's reason for a refusal. */
  exited: Promise<string>;
  isRunning: () => boolean;
  /** Presses "Stop streaming". */
  stop: () => Promise<string>;
  /** Drops the connection without a goodbye. */
  crash: () => Promise<string>;
  /** Stops sending, and leaves the connection open. */
  freeze: () => void;
}

export function startObs(options: ObsOptions): Obs {
  const { audio = true, bFrames = false, size = '320x180', frameRate = 15 } = options;
  const keyframes = (options.keyframeSeconds ?? 1) * frameRate;
  const command = [
    `-v error -re -f lavfi -i testsrc2=size=${size}:rate=${frameRate}`,
    audio ? '-re -f lavfi -i sine=frequency=440:sample_rate=48000 -c:a aac -b:a 64k' : '-an',
    `-c:v libx264 -threads 1 -preset ultrafast -pix_fmt yuv420p -g ${keyframes} -sc_threshold 0`,
    bFrames ? '-bf 2' : '-tune zerolatency',
  ].flatMap((words) => words.split(' '));
  const target = ['-f', 'flv', `${options.server}/${options.stream_key}`];
  const child = spawn('ffmpeg', [...command, ...(options.extra ?? []), ...target], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });

  let output = '';
  child.stderr.on('data', (chunk: Buffer) => (output += chunk.toString()));
  const exited = new Promise<string>((resolve, reject) => {
    child.once('error', reject).once('close', () => resolve(output));
  });
  const end = (signal: NodeJS.Signals): Promise<string> => {
    child.kill(signal);
    child.kill('SIGCONT');
    return exited;
  };
  return {
    exited,
    isRunning: () => child.exitCode === null && child.signalCode === null,
    stop: () => end('SIGTERM'),
    crash: () => end('SIGKILL'),
    freeze: () => void child.kill('SIGSTOP'),
  };
}
