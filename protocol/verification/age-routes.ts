import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { filled, nextPath, pictures, PICTURES_LIMIT_KB, upTo } from './fields.ts';

export const VERIFY_AGE_PATH = '/verify-age';

/** In the order of the picker. */
export const AGE_METHODS = [
  'card',
  'incode_estimate',
  'yoti_document',
  'incode_document',
  'yoti_digital',
  'manual',
] as const;
export const ageMethod = z.enum(AGE_METHODS);
export type AgeMethod = z.output<typeof ageMethod>;
/** The methods that happen on a provider's own page. */
export type HostedMethod = Exclude<AgeMethod, 'card' | 'manual'>;

const ageStatus = z.extend(ok, {
  required: z.boolean(),
  has_card: z.boolean(),
  /** No method but a card will do. */
  card_required: z.boolean(),
  /** What the caller may use. Empty where the site is blocked, or no provider meets the rule. */
  methods: z.array(ageMethod),
  /** `form` is ours, with the biller's widget. `hosted` is the biller's own page. */
  card_mode: z.enum(['form', 'hosted', 'off']),
  pending: z.nullable(ageMethod),
  /** The provider of the pending check did not answer when last asked. */
  is_provider_down: z.boolean(),
  /** The latest check failed. `reason` is a reviewer's. */
  failure: z.nullable(z.object({ reason: z.nullable(z.string()) })),
  /** The operator's text for this region. */
  notice: z.string(),
});
export type AgeStatus = z.output<typeof ageStatus>;

export const CARD_TEXT_LENGTH = 50;
const digits = (pattern: RegExp, expected: string) =>
  z.string().check(z.regex(pattern, `must be ${expected}`));

const cardCheck = z.object({
  first_name: filled(CARD_TEXT_LENGTH),
  last_name: filled(CARD_TEXT_LENGTH),
  email: z.optional(upTo(254)),
  address: filled(CARD_TEXT_LENGTH),
  city: filled(CARD_TEXT_LENGTH),
  state: z.optional(upTo(CARD_TEXT_LENGTH)),
  province: z.optional(upTo(CARD_TEXT_LENGTH)),
  country: filled(CARD_TEXT_LENGTH),
  zip: filled(CARD_TEXT_LENGTH),
  birth_date: upTo(CARD_TEXT_LENGTH),
  do_purchase: z._default(z.enum(['0', '1']), '0'),
  payment_token: digits(/^[\w-]{1,200}$/, "the token from the biller's widget"),
  card: z.object({
    exp_month: digits(/^(0?[1-9]|1[0-2])$/, 'a month'),
    exp_year: digits(/^20\d\d$/, 'a year of four digits'),
    first6: digits(/^\d{6}$/, 'six digits'),
    last4: digits(/^\d{4}$/, 'four digits'),
  }),
});
export type CardCheck = z.input<typeof cardCheck>;

const widgetCredential = z.extend(ok, {
  access_token: z.string(),
  application_id: z.string(),
  account: z.string(),
  subaccount: z.string(),
  widget_url: z.string(),
});
export type WidgetCredential = z.output<typeof widgetCredential>;

const providerPage = {
  method: 'GET',
  access: 'member',
  limit: 'write',
  query: z.object({ next: nextPath }),
  response: z.extend(ok, { url: z.string() }),
} as const;

const callback = {
  method: 'POST',
  access: 'signed',
  limit: 'read',
  body: z.record(z.string(), z.unknown()),
  response: ok,
} as const;

export const ageRoutes = {
  status: route({
    method: 'GET',
    path: '/age-verification',
    summary: "Where the caller's age check stands, and which methods their region allows.",
    access: 'member',
    limit: 'read',
    response: ageStatus,
  }),
  widgetCredential: route({
    method: 'POST',
    path: '/ccbill/oauth_token',
    summary: "A credential for the biller's card widget. It cannot charge anything.",
    access: 'member',
    limit: 'write',
    response: widgetCredential,
  }),
  checkCard: route({
    method: 'POST',
    path: '/age-verification',
    summary: 'Verifies age by a card that the widget has tokenised. No personal field is stored.',
    access: 'member',
    limit: 'write',
    body: cardCheck,
    response: ok,
  }),
  yotiPage: route({
    ...providerPage,
    path: '/yoti/url',
    summary: 'Starts a check at Yoti, and gives the page to go to.',
    query: z.object({ type: z.enum(['TYPE_DOC_SCAN', 'TYPE_DIGITAL_ID']), next: nextPath }),
  }),
  incodeEstimatePage: route({
    ...providerPage,
    path: '/incode/url/user-age-estimation',
    summary: 'Starts an age estimate from a selfie at Incode, and gives the page to go to.',
  }),
  incodeDocumentPage: route({
    ...providerPage,
    path: '/incode/url/user-age-verification',
    summary: 'Starts an ID check at Incode, and gives the page to go to.',
  }),
  askForReview: route({
    method: 'POST',
    path: '/age-verification/review',
    summary: 'Sends pictures of an ID to staff. They are erased with the decision.',
    access: 'member',
    limit: 'write',
    body: pictures,
    bodyLimitKb: PICTURES_LIMIT_KB,
    response: ok,
  }),
  yotiCallback: route({
    ...callback,
    path: '/yoti/callback',
    summary: "Yoti's signed notification. The result itself is then fetched from Yoti.",
  }),
  incodeCallback: route({
    ...callback,
    path: '/incode/callback/:secret',
    summary: "Incode's webhook. The result itself is then fetched from Incode.",
    params: z.object({ secret: z.string() }),
  }),
};
