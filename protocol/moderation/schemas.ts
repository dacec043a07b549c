import * as z from 'zod/mini';

export const PAGE_SIZE = 25;

/** Trimmed, and not empty. */
export const text = (maxLength: number): z.ZodMiniString<string> =>
  z
    .string()
    .check(
      z.trim(),
      z.minLength(1, 'must not be empty'),
      z.maxLength(maxLength, `must have at most ${maxLength} characters`),
    );

export const optionalText = (maxLength: number): z.ZodMiniDefault<z.ZodMiniString<string>> =>
  z._default(
    z.string().check(z.trim(), z.maxLength(maxLength, `must have at most ${maxLength} characters`)),
    '',
  );

export const idParam = z.pipe(z.coerce.number(), z.int().check(z.gte(1)));
export const idParams = z.object({ id: idParam });
export const pageParam = z._default(
  z.pipe(z.coerce.number(), z.int().check(z.gte(1), z.lte(1_000_000))),
  1,
);
