import * as z from 'zod/mini';
import { isCalendarDate } from '../account/rules.ts';

export const filled = (maxLength: number) =>
  z.string().check(z.trim(), z.minLength(1, 'is required'), z.maxLength(maxLength));

export const upTo = (maxLength: number) => z.string().check(z.trim(), z.maxLength(maxLength));

export const calendarDate = z
  .string()
  .check(z.refine(isCalendarDate, 'must be a real date, as YYYY-MM-DD'));

export const idParams = z.object({ id: z.string().check(z.regex(/^\d{1,15}$/)) });
export const tokenParams = z.object({ id: z.string().check(z.maxLength(200)) });

/** Where to go afterwards. Anything but a path on this site is ignored. */
export const nextPath = z.optional(z.string().check(z.maxLength(500)));

export const pictureKind = z.enum(['id_front', 'id_back', 'selfie']);
export type PictureKind = z.output<typeof pictureKind>;

/** Base64 of a JPEG, PNG or WebP. */
const picture = z.string().check(z.minLength(1, 'is required'));
export const pictures = z.object({
  id_front: picture,
  id_back: z.optional(picture),
  selfie: picture,
});
export type Pictures = z.output<typeof pictures>;
export const PICTURES_LIMIT_KB = 12 * 1024;
