import { defineSettings, kinds, type ValuesOf } from '#server/platform/settings.ts';

export const mediaSettings = defineSettings({
  pictureMb: {
    env: 'FOOTLIGHT_MAX_PICTURE_MB',
    about: 'The largest picture that can be uploaded, in megabytes.',
    schema: kinds.integer(1, 500),
    default: '25',
  },
  megapixels: {
    env: 'FOOTLIGHT_MAX_PICTURE_MEGAPIXELS',
    about: 'The most pixels that an uploaded picture may have, in millions.',
    schema: kinds.integer(1, 250),
    default: '50',
  },
  videoMb: {
    env: 'FOOTLIGHT_MAX_VIDEO_MB',
    about: 'The largest video that can be uploaded, in megabytes.',
    schema: kinds.integer(1),
    default: '4096',
  },
  openUploads: {
    env: 'FOOTLIGHT_MAX_OPEN_UPLOADS',
    about: 'How many unfinished or unused uploads one account may have.',
    schema: kinds.integer(1),
    default: '200',
  },
  reserveMb: {
    env: 'FOOTLIGHT_DISK_RESERVE_MB',
    about: 'Uploads are refused when they would leave less free disk space than this.',
    schema: kinds.integer(0),
    default: '1024',
    demoDefault: '100',
  },
  keepDays: {
    env: 'FOOTLIGHT_REMOVED_FILE_DAYS',
    about: 'How long a rejected, withdrawn or removed file is kept out of sight before erasure.',
    schema: kinds.integer(0),
    default: '365',
  },
  addressMinutes: {
    env: 'FOOTLIGHT_MEDIA_ADDRESS_MINUTES',
    about: "How long a viewer's address for a file lasts, on top of the length of a video.",
    schema: kinds.integer(1, 1440),
    default: '15',
  },
  ffprobe: {
    env: 'FOOTLIGHT_FFPROBE',
    about: 'The ffprobe program that came with ffmpeg, as a path or a name on the PATH.',
    schema: kinds.text,
    default: 'ffprobe',
  },
});

export type MediaConfig = ValuesOf<typeof mediaSettings>;

export const MEGABYTE = 1024 * 1024;
