import { hasFlag, isSiteModerator, settingsOf, type User } from '#server/account/index.ts';
import type { Parts } from './parts.ts';

/** The product that `GET /billing/product_av` sells. */
const BILLING_PRODUCT = 'product_av';

const asksForCard = (model: User): boolean =>
  settingsOf(model).cc_required === '1' || hasFlag(model, 'require_credit_card');

/** A model, or an admin on their behalf, may keep the video for viewers with a card. */
export function guardCardRooms({ access, room }: Parts): void {
  access.addRule((_db, { user }, model, part) => {
    const isLetIn = user?.id === model.id || user?.card_verified_at || isSiteModerator(user);
    return Promise.resolve(
      part === 'video' && !isLetIn && asksForCard(model) ? 'cc_required' : undefined,
    );
  });

  room.extendRecord((_db, _visitor, model) => {
    const isRequired = asksForCard(model);
    return { ccVerification: { isRequired, billingProduct: isRequired ? BILLING_PRODUCT : null } };
  });
}
