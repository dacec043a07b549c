import type { Command } from '#actors/shell/action.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';

const LONGEST_SIDE = 2000;

/** A camera's picture as base64 of a JPEG, upright and small enough to send from a phone. */
export const readPhoto: Command<File, string> = async (_app, file) => {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw verificationRefusals.picture_unreadable();
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return canvas.toDataURL('image/jpeg', 0.85).split(',')[1] ?? '';
};
