import { defineRefusals } from '../refusal.ts';

export const affiliateRefusals = defineRefusals({
  affiliates_closed: [403, 'We are not taking new affiliates at the moment.'],
  affiliates_only: [403, 'Only approved affiliates have statistics.'],
  affiliate_code_taken: [409, 'This code is taken. Choose another.'],
  affiliate_already: [409, 'You have already applied.'],
  affiliate_not_found: [404, 'There is no such affiliate.'],
  affiliate_changed: [409, 'A colleague has already decided this. Look at it again.'],
  own_affiliate: [403, 'A colleague must do this, as the affiliate is you.'],
});
