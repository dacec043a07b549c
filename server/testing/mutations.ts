import fc from 'fast-check';

/** How many inputs a fuzzing test tries, and from which seed. */
export const FUZZING = {
  seed: Number(process.env.TEST_SEED ?? 20261225),
  numRuns: process.env.TEST_FULL ? 30_000 : 1500,
};

/**
 * Damaged copies of a good input, which get further into a parser than noise does. `words` are
 * what the parser looks for, and `places` where damage matters.
 */
export function mutationsOf(
  good: Buffer,
  words: Buffer[],
  places: fc.Arbitrary<number> = fc.nat(good.length),
): fc.Arbitrary<Buffer> {
  const noise = fc.uint8Array({ maxLength: 4 }).map((bytes) => Buffer.from(bytes));
  const edit = fc.record({
    at: fc.noBias(places),
    bytes: fc.oneof(noise, fc.constantFrom(...words)),
    how: fc.constantFrom('overwrite', 'overwrite', 'overwrite', 'insert', 'cut'),
  });
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) =>
    edits.reduce((input, { at, bytes, how }) => {
      const rest = input.subarray(how === 'insert' ? at : at + bytes.length);
      return Buffer.concat([input.subarray(0, at), ...(how === 'cut' ? [] : [bytes]), rest]);
    }, good),
  );
}
