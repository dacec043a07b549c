import * as z from 'zod/mini';
import { gender } from '../account/user.ts';
import { optionalText, text } from '../moderation/schemas.ts';
import { timestamp } from '../schemas.ts';

export const AI_SUFFIX = '-ai';
export const PROMPT_LENGTH = 1000;
export const PERSONAS_PER_PAGE = 24;
/** Well clear of eighteen, as a generator aims at an age loosely. */
export const MINIMUM_PERSONA_AGE = 21;

export const personaList = z.enum(['all', 'girls', 'men', 'trans']);
export type PersonaList = z.output<typeof personaList>;
export const personaSort = z.enum(['popular', 'new', 'name']);

/** A character run by software, as any visitor may know it. */
export const persona = z.object({
  id: z.number(),
  username: z.string(),
  displayName: z.string(),
  /** Always true, so that no client can mistake one for a person. */
  isAi: z.literal(true),
  gender: z.nullable(gender),
  /** Null for a model's bot. */
  age: z.nullable(z.number()),
  bio: z.string(),
  nsfw: z.boolean(),
  pictureUrl: z.nullable(z.string()),
  /** The model whose bot this is. */
  botOf: z.nullable(z.string()),
  messagePrice: z.number(),
  /** Null where pictures are not offered. */
  imagePrice: z.nullable(z.number()),
});
export type Persona = z.output<typeof persona>;

export const exchangeState = z.enum([
  'generating',
  'inReview',
  'delivered',
  'refunded',
  'referred',
]);
export type ExchangeState = z.output<typeof exchangeState>;

export const exchangeFailure = z.enum(['unavailable', 'filtered', 'rejected']);
export type ExchangeFailure = z.output<typeof exchangeFailure>;

/** One thing that a member said or asked for, and what came of it. */
export const exchange = z.object({
  id: z.number(),
  kind: z.enum(['text', 'image']),
  state: exchangeState,
  message: z.string(),
  reply: z.nullable(z.string()),
  imageUrl: z.nullable(z.string()),
  failure: z.nullable(exchangeFailure),
  tokens: z.number(),
  /** A notice that this is no human goes before it. */
  reminds: z.boolean(),
  created_at: timestamp,
});
export type Exchange = z.output<typeof exchange>;

const character = {
  bio: text(500),
  /** What the provider is told of its character. Members never see it. */
  instructions: text(4000),
  nsfw: z.boolean(),
  is_active: z.boolean(),
};

export const botFields = z.object(character);
export type BotFields = z.output<typeof botFields>;

const AGE = `must be from ${MINIMUM_PERSONA_AGE} to 99`;

export const personaFields = z.object({
  ...character,
  username: z
    .string()
    .check(z.regex(/^[\w-]{2,27}-ai$/, 'must be letters and digits that end in -ai')),
  display_name: text(40),
  gender,
  age: z.int(AGE).check(z.gte(MINIMUM_PERSONA_AGE, AGE), z.lte(99, AGE)),
  /** Goes into each picture's prompt. Without it, the persona makes no pictures. */
  appearance: optionalText(500),
});
export type PersonaFields = z.output<typeof personaFields>;
