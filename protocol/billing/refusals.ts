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
  checkout_open: [
    409,
    "A checkout that you opened holds the rest of today's limit. Finish it, or wait 15 minutes.",
  ],
  biller_unreachable: [502, 'The biller could not be reached. Nothing was charged.'],
  biller_refused: [502, 'The biller did not confirm this. Check it there before trying again.'],
  offer_unavailable: [409, 'This offer is not available.'],
  card_declined: [402, "Something went wrong. We couldn't process your credit card."],
  card_unknown: [404, 'You have no such card.'],
  card_in_use: [409, 'Post-pay needs this card. Switch post-pay off and settle it first.'],
  payment_unsure: [409, 'We are waiting for the biller to confirm your last payment.'],
  verification_required: [403, 'Confirm that your card is yours before buying more.'],
  too_many_declines: [429, 'Too many payments were declined. Try again in an hour.'],
  contact_support: [403, 'Please contact support before buying more.'],
  postpay_unavailable: [403, 'Post-pay is not available to you.'],
  postpay_unsettled: [409, 'Pay what you owe before switching post-pay on again.'],
  order_unknown: [404, 'There is no such order.'],
  order_not_paid: [409, 'Only a paid order can be refunded.'],
  membership_unknown: [404, 'You have no such membership.'],
  notice_refused: [403, 'This notice was not accepted: {{reason}}.'],
});
