import { defineRefusals } from '../refusal.ts';

/** What any spending call can meet. */
export const spendRefusals = defineRefusals({
  not_enough_tokens: [402, 'Not enough tokens'],
  in_debt: [402, 'A payment of yours was reversed. Settle it before spending tokens.'],
  price_changed: [409, 'The price has changed. Nothing was charged.'],
  postpay_card_fail: [402, 'Your card could not be charged.'],
  over_daily_limit: [402, "You have reached this site's daily spending limit."],
  user_daily_limit: [402, 'You have reached the daily spending limit that you set.'],
  self_excluded: [403, 'You have chosen to take a break from buying and spending.'],
});

export const billingRefusals = defineRefusals({
  earners_cannot_buy: [403, 'Models and applicants cannot buy tokens.'],
  no_biller: [503, 'This site cannot take payments at the moment.'],
  checkout_expired: [410, 'This checkout link has expired. Choose your tokens again.'],
  notice_refused: [403, 'This notice was not accepted: {{reason}}.'],
});
