import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { inputOf, typed, type Encoder, type Probe } from './encoder.ts';
import { pdqOf } from './pdq.ts';
import { thumbnailOf, type Rendered } from './picture.ts';

type Stream = Probe['streams'][number];

/** Where frames are hashed, as parts of the length, which a new size or encoding keeps. */
const SAMPLED_AT = [0.1, 0.3, 0.5, 0.7, 0.9];
const PREVIEW_SECONDS = 6;
/** A preview never shows more than this part of a video. */
const PREVIEW_PART = 0.2;

/** Phones record in HDR, which looks washed out unless it is mapped to ordinary colours. */
const HDR = ['arib-std-b67', 'smpte2084'];
const TO_SDR =
  'zscale=t=linear:npl=100,format=gbrpf32le,zscale=p=bt709,tonemap=hable:desat=0,zscale=t=bt709:m=bt709:r=tv';

/** Square pixels and even sides, never enlarged. */
function fitWithin(side: number): string {
  const factor = `min(1,${side}/max(iw*sar,ih))`;
  return `scale=w='max(2,trunc(iw*sar*${factor}/2)*2)':h='max(2,trunc(ih*${factor}/2)*2)',setsar=1`;
}

/** A variable frame rate becomes a steady one, which every browser keeps in step with the sound. */
function frameRateOf({ avg_frame_rate = '' }: Stream): string {
  const [frames = 0, seconds = 1] = avg_frame_rate.split('/').map(Number);
  return Math.min(60, Math.max(1, frames / seconds || 30)).toFixed(3);
}

const pictureOf = ({ streams }: Probe): Stream | undefined =>
  streams.find((one) => one.codec_type === 'video' && !one.disposition?.attached_pic);

const secondsOf = (probe: Probe): number =>
  Number(pictureOf(probe)?.duration ?? probe.format.duration ?? 0);

/** Writes an upright H.264 copy with no metadata, a thumbnail and a short silent preview. */
export async function renderVideo(
  source: string,
  folder: string,
  encoder: Encoder,
): Promise<Rendered> {
  const given = await encoder.probe(source);
  const picture = pictureOf(given);
  const sound = given.streams.find((one) => one.codec_type === 'audio' && one.codec_name);
  if (!picture) throw uploadRefusals[sound ? 'file_no_picture' : 'file_truncated']();

  const full = join(folder, 'full');
  const encode = (...filters: string[]): Promise<void> =>
    encoder.toMp4(
      inputOf(source),
      [
        ...typed(`-map 0:${picture.index} -force_key_frames expr:gte(t,n_forced*2)`),
        ...['-vf', [`fps=${frameRateOf(picture)}`, fitWithin(1920), ...filters].join()],
        ...(sound ? typed(`-map 0:${sound.index} -c:a aac -b:a 160k -ac 2`) : []),
      ],
      full,
    );
  // Not every build of ffmpeg can map colours, and pale ones are better than no video.
  await (HDR.includes(picture.color_transfer ?? '')
    ? encode(TO_SDR).catch(() => encode())
    : encode());

  const made = await encoder.probe(full);
  const seconds = secondsOf(made);
  // ffmpeg stops without complaint where the data ends, though the header promised more.
  const promised = secondsOf(given);
  const [got, slack] = picture.duration ? [seconds, 0.02] : [Number(made.format.duration), 0.05];
  if (!(got >= promised - Math.max(0.5, promised * slack)) || !(seconds > 0))
    throw uploadRefusals.file_truncated();

  const hashes: string[] = [];
  for (const part of SAMPLED_AT) {
    const frame = await encoder.frameAt(
      full,
      part === SAMPLED_AT[0] && seconds < 1 ? 0 : seconds * part,
    );
    if (frame.length === 0) continue;
    if (part === SAMPLED_AT[0])
      await writeFile(join(folder, 'thumb'), await thumbnailOf(sharp(frame)).toBuffer());
    const hash = await pdqOf(sharp(frame));
    if (hash) hashes.push(hash);
  }

  const length = Math.max(0.1, Math.min(PREVIEW_SECONDS, seconds * PREVIEW_PART)).toFixed(3);
  await encoder.toMp4(
    [
      ...typed(`-ss ${(seconds < 1 ? 0 : seconds * 0.1).toFixed(3)} -t ${length}`),
      ...inputOf(full),
    ],
    ['-an', '-vf', fitWithin(480)],
    join(folder, 'preview'),
  );

  const { width = 0, height = 0 } = pictureOf(made) ?? {};
  return {
    content_type: 'video/mp4',
    ...{ width, height, hashes },
    duration: Math.max(1, Math.round(seconds)),
    muted: !sound,
  };
}
