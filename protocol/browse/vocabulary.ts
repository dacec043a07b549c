export const LANGUAGES = [
  'arabic',
  'chinese',
  'dutch',
  'english',
  'french',
  'german',
  'italian',
  'japanese',
  'korean',
  'polish',
  'portuguese',
  'romanian',
  'russian',
  'spanish',
  'ukrainian',
] as const;
export type Language = (typeof LANGUAGES)[number];

export const REGIONS = [
  'africa',
  'asia',
  'central-south-america',
  'eastern-europe',
  'europe',
  'usa',
] as const;
export type Region = (typeof REGIONS)[number];

/** Prices a minute at which a range may start and end. 999 has no upper bound. */
export const RATES = ['6', '12', '18', '30', '60', '90', '120'];
export const RATE_ENDS = ['18', '60', '120', '999'];
/** The ranges that the multi-filter offers and counts. */
export const RATE_RANGES = ['6-18', '18-60', '60-120', '120-999'];

export const SORTS = ['popular', 'newest', 'rated', 'cheapest'] as const;
export const VOYEUR_PLACES = ['bedroom', 'kitchen', 'shower'] as const;

export const MULTI_FILTER = { first: 60, more: 30, nearEnd: 10, keptMs: 60_000 } as const;

export const TAG_PATTERN = /^[a-z0-9]+(-[a-z0-9]+)*$/;
export const TAG_LENGTH = 30;
export const TAGS_PER_MODEL = 12;

/** "#Night Owl" becomes "night-owl". */
export const slugOf = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
