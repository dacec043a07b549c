import * as z from 'zod/mini';

export const MAX_PRICE = 10_000;

const whole = (min: number, max: number) =>
  z.int(`must be a whole number from ${min} to ${max}`).check(z.minimum(min), z.maximum(max));
const price = whole(1, MAX_PRICE);

/** What a model offers. Costs are tokens a minute. A change never touches a show under way. */
export const showPrices = z.strictObject({
  private_enabled: z.boolean(),
  private_cost: price,
  exclusive_enabled: z.boolean(),
  exclusive_cost: price,
  pre_tip_enabled: z.boolean(),
  pre_tip: price,
  minimum_minutes: whole(0, 60),
  /** The balance that a viewer needs to ask for a private. */
  minimum_tokens: whole(0, MAX_PRICE),
  /** Off the first `discount_minutes` of a private. */
  discount_percent: whole(0, 90),
  discount_minutes: whole(1, 60),
  private_recording_enabled: z.boolean(),
  watch_together_enabled: z.boolean(),
  spy_enabled: z.boolean(),
  spy_cost: price,
  spy_startup_tip_enabled: z.boolean(),
  spy_startup_tip: price,
  spy_preview_seconds: whole(0, 60),
  sharecam_in_private: z.boolean(),
  sharecam_in_public: z.boolean(),
  sharecam_cost: whole(0, MAX_PRICE),
  public_recording_enabled: z.boolean(),
  public_recording_cost: price,
  split_enabled: z.boolean(),
});
export type ShowPrices = z.output<typeof showPrices>;

/** The three that are missing are the account's `private_cost`, `spy_cost` and `cam2cam`. */
export const DEFAULT_PRICES: Omit<ShowPrices, 'private_cost' | 'spy_cost' | 'sharecam_in_private'> =
  {
    private_enabled: true,
    exclusive_enabled: false,
    exclusive_cost: 60,
    pre_tip_enabled: false,
    pre_tip: 25,
    minimum_minutes: 0,
    minimum_tokens: 0,
    discount_percent: 0,
    discount_minutes: 2,
    private_recording_enabled: false,
    watch_together_enabled: false,
    spy_enabled: true,
    spy_startup_tip_enabled: false,
    spy_startup_tip: 10,
    spy_preview_seconds: 0,
    sharecam_in_public: false,
    sharecam_cost: 18,
    public_recording_enabled: false,
    public_recording_cost: 6,
    split_enabled: true,
  };

/** What a model announces of a ticket show. It cannot change once tickets are on sale. */
export const ticketTerms = z.object({
  ticket_price: price,
  /** 0 means that the show is not recorded. */
  recording_price: whole(0, MAX_PRICE),
  limited_message: z.string().check(z.maxLength(200)),
  /** The advertised length. Under half of it, every ticket is refunded. */
  minutes: whole(1, 180),
  refund_joined_minute_before_end: whole(0, 30),
});
export type TicketTerms = z.output<typeof ticketTerms>;

export const SPLITTERS = { min: 2, max: 10 };

export const splitTerms = z.object({
  split_amount: price,
  target_splitters: whole(SPLITTERS.min, SPLITTERS.max),
});
export type SplitTerms = z.output<typeof splitTerms>;
