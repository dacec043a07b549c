import { defineRefusals } from '../refusal.ts';

export const uploadRefusals = defineRefusals({
  file_empty: [400, 'The file is empty.'],
  file_too_large: [413, 'The file is larger than the limit of {{limit}}.'],
  too_many_pixels: [413, 'The picture has more than the limit of {{limit}} megapixels.'],
  too_many_uploads: [
    429,
    'You have {{limit}} unfinished uploads, which is the limit. Finish or remove some first.',
  ],
  disk_full: [507, "The server's disk is full, so the file was not kept. Try again later."],
  file_unknown: [
    415,
    'The file does not hold a picture or a video, whatever its name says. Use JPG, PNG, WEBP, GIF, MP4, MOV, WEBM, MKV or AVI.',
  ],
  file_mislabelled: [415, 'The file is named as a {{named}} but holds a {{holds}}. Rename it.'],
  file_heic: [
    415,
    'HEIC pictures cannot be read here. Export the picture as JPEG. On an iPhone, Settings > Camera > Formats > Most Compatible saves new ones that way.',
  ],
  file_truncated: [422, 'The file is cut short or damaged. Copy or export it again.'],
  file_no_picture: [422, 'The file has no picture in it, only sound or data.'],
  file_wrong_kind: [415, 'A {{wanted}} is needed here.'],
  file_blocked: [422, 'This file was removed from the site, and cannot be uploaded again.'],
  file_unprocessable: [422, 'The server could not process the file.'],
  video_unavailable: [503, 'This site cannot process videos, as ffmpeg is not installed.'],
  upload_not_found: [404, 'That upload does not exist, has expired or is already in use.'],
  upload_unusable: [409, '{{filename}} cannot be used: {{reason}}'],
  uploader_not_cleared: [403, 'Verify your identity before you upload this.'],
  already_decided: [409, 'That decision no longer applies to this file. Reload the list.'],
  address_expired: [403, 'This address has expired or belongs to someone else.'],
  copy_preparing: [503, 'Your copy is being prepared. Try again in a moment.'],
  hash_invalid: [400, 'Line {{line}} is not an MD5, SHA-1, SHA-256 or PDQ hash of that kind.'],
  avatar_one_file: [400, 'Choose exactly one file.'],
  avatar_not_image: [415, 'Only image files are supported.'],
  avatar_type: [415, 'Only PNG, JPG, WEBP or GIF files are supported.'],
  emoticon_taken: [409, 'You already have an emoticon with that code.'],
  too_many_emoticons: [409, 'A room can have {{limit}} emoticons. Remove one first.'],
});

export const mediaRefusals = defineRefusals({
  media_not_found: [404, 'This media does not exist or is no longer available.'],
  media_not_for_sale: [409, 'This media is no longer for sale.'],
  media_not_bought: [403, 'Buy this media to open it.'],
  buy_all_unavailable: [409, 'Buying everything needs at least 2 items that you do not own.'],
  media_mixed: [400, 'An item is either one video or a set of pictures.'],
  performer_unknown: [400, '{{name}} has not consented to the distribution of media with you.'],
  playlist_not_found: [404, 'That playlist does not exist.'],
  too_many_playlists: [409, 'You can have {{limit}} playlists. Delete one first.'],
});
