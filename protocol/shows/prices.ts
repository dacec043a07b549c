import * as z from 'zod/mini';

export const MAX_PRICE = 10_000;

interface Range {
  min: number;
  max: number;
}

const PRICE = { min: 1, max: MAX_PRICE };

const whole = ({ min, max }: Range) => {
  const rule = `must be a whole number from ${min} to ${max}`;
  return z.int(rule).check(z.minimum(min, rule), z.maximum(max, rule));
};

const wholes = <Name extends string>(ranges: Record<Name, Range>) =>
  Object.fromEntries(
    Object.entries<Range>(ranges).map(([name, range]) => [name, whole(range)]),
  ) as Record<Name, ReturnType<typeof whole>>;

/** Costs are tokens a minute. */
export const PRICE_RANGES = {
  private_cost: PRICE,
  exclusive_cost: PRICE,
  pre_tip: PRICE,
  minimum_minutes: { min: 0, max: 60 },
  /** The balance that a viewer needs to ask for a private. */
  minimum_tokens: { ...PRICE, min: 0 },
  /** Off the first `discount_minutes` of a private. */
  discount_percent: { min: 0, max: 90 },
  discount_minutes: { min: 1, max: 60 },
  spy_cost: PRICE,
  spy_startup_tip: PRICE,
  spy_preview_seconds: { min: 0, max: 60 },
  sharecam_cost: { ...PRICE, min: 0 },
  public_recording_cost: PRICE,
};

/** What a model offers. A change never touches a show that was already asked for. */
export const showPrices = z.strictObject({
  ...wholes(PRICE_RANGES),
  private_enabled: z.boolean(),
  exclusive_enabled: z.boolean(),
  pre_tip_enabled: z.boolean(),
  private_recording_enabled: z.boolean(),
  watch_together_enabled: z.boolean(),
  spy_enabled: z.boolean(),
  spy_startup_tip_enabled: z.boolean(),
  sharecam_in_private: z.boolean(),
  sharecam_in_public: z.boolean(),
  public_recording_enabled: z.boolean(),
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

export const TICKET_MESSAGE_LENGTH = 200;
export const TICKET_RANGES = {
  ticket_price: PRICE,
  /** 0 means that the show is not recorded. */
  recording_price: { ...PRICE, min: 0 },
  /** The advertised length. Under half of it, every ticket is refunded. */
  minutes: { min: 1, max: 180 },
  refund_joined_minute_before_end: { min: 0, max: 30 },
};

/** What a model announces of a ticket show. It cannot change once tickets are on sale. */
export const ticketTerms = z.object({
  ...wholes(TICKET_RANGES),
  limited_message: z.string().check(z.maxLength(TICKET_MESSAGE_LENGTH)),
});
export type TicketTerms = z.output<typeof ticketTerms>;

export const SPLITTERS = { min: 2, max: 10 };

export const splitTerms = z.object({
  split_amount: whole(PRICE),
  target_splitters: whole(SPLITTERS),
});
export type SplitTerms = z.output<typeof splitTerms>;
