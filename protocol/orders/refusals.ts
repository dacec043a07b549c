import { defineRefusals } from '../refusal.ts';

export const orderRefusals = defineRefusals({
  not_offered: [409, 'This model does not offer that at the moment.'],
  order_self: [400, 'You cannot order from yourself.'],
  already_ordered: [409, 'You have already ordered this from this model.'],
  held_order_not_found: [404, 'There is no such order.'],
  order_moved_on: [409, 'This order has moved on, so that is no longer possible.'],
  order_incomplete: [400, '{{reason}}'],
  ratings_off: [404, 'This site has no ratings section.'],
});
