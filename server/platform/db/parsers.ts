const INT8 = 20;
const DATE = 1082;

/** Makes both engines return the same values, by PostgreSQL type id. */
export const parsers: Record<number, (text: string) => unknown> = {
  [INT8](text) {
    const value = Number(text);
    if (!Number.isSafeInteger(value)) throw new RangeError(`${text} does not fit a number exactly`);
    return value;
  },
  // A calendar date has no time zone, and a Date would give it the server's.
  [DATE]: (text) => text,
};
