/**
 * Marks English that the server sends to people, as phrase`Hello ${username},`, and returns it
 * filled in. `npm run texts` collects the marked texts, and a phrasebook knows them again later.
 */
export const phrase = (parts: TemplateStringsArray, ...values: unknown[]): string =>
  String.raw({ raw: parts }, ...values);
