import { accountRefusals } from '#protocol/account/refusals.ts';
import { isAdult, isCalendarDate } from '#protocol/account/rules.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { ageRoutes, type AgeStatus, type CardCheck } from '#protocol/verification/age-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import { checkEmail, type Member } from '#server/account/index.ts';
import { violatedConstraint, type Tx } from '#server/platform/db/database.ts';
import { allowInPages } from '#server/platform/http/policy.ts';
import type { Parts } from '../parts.ts';
import { createCardWidget, type CardWidget } from '../providers/card.ts';
import { countTry } from '../tries.ts';
import type { AgeChecks } from './checks.ts';

export type OfferSeller = (member: Member, paymentTokenId: string) => Promise<unknown>;

export interface CardChecks {
  mode: () => AgeStatus['card_mode'];
  passByCard: (tx: Tx, userId: number, reference: string) => Promise<void>;
  sellOfferWith: (seller: OfferSeller) => void;
}

function checkFields(form: CardCheck, nowMs: number): void {
  if (!isCalendarDate(form.birth_date))
    throw accountRefusals.birth_date_invalid({ field: 'birth_date' });
  if (!isAdult(form.birth_date, nowMs)) throw accountRefusals.under_age({ field: 'birth_date' });
  if (form.email) checkEmail(form.email);
  if (!form.state && !form.province)
    throw shellRefusals.invalid_request({ field: 'state', reason: 'State is required' });
  // A card is good through the last day of its month, and Date.UTC counts months from 0.
  if (Date.UTC(Number(form.card.exp_year), Number(form.card.exp_month)) <= nowMs)
    throw verificationRefusals.card_expired({ field: 'expiration_month' });
}

export function serveCardChecks(
  parts: Parts,
  checks: AgeChecks,
  admit: (member: Member, method: 'card') => void,
): CardChecks {
  const { platform, account } = parts;
  const { db, clock } = platform;
  const widget = createCardWidget(platform);
  if (widget)
    allowInPages(parts.http, {
      'script-src': widget.origins.script,
      'connect-src': widget.origins.api,
    });
  let sellOffer: OfferSeller | undefined;

  function widgetFor(member: Member): CardWidget {
    // A room may ask for a card from anyone. Where the age rule takes none, it proves no age.
    if (member.user.card_verified_at) admit(member, 'card');
    if (!widget) throw verificationRefusals.provider_off({ provider: 'the card form' });
    return widget;
  }

  account.router.handle(ageRoutes.widgetCredential, async ({ visitor }) => {
    const { credential } = widgetFor(visitor);
    await countTry(platform, visitor.user.id, 'widget');
    return credential();
  });

  account.router.handle(ageRoutes.checkCard, async ({ body, visitor }) => {
    const { confirm } = widgetFor(visitor);
    const { user, place } = visitor;
    checkFields(body, clock.now());
    await countTry(platform, user.id);

    // Stored first, so that one token cannot verify two accounts or be charged twice.
    const reference = body.payment_token;
    const check = await db
      .transaction((tx) => checks.open(tx, { userId: user.id, method: 'card', place, reference }))
      .catch((error: unknown) => {
        if (violatedConstraint(error) !== 'age_checks_reference') throw error;
        throw verificationRefusals.card_token_used();
      });
    try {
      await confirm(reference);
      if (body.do_purchase === '1') {
        if (!sellOffer) throw verificationRefusals.provider_off({ provider: 'this offer' });
        await sellOffer(visitor, reference);
      }
    } catch (error) {
      await db.transaction((tx) => checks.advance(tx, check, 'check.failed'));
      throw error;
    }
    await db.transaction((tx) => checks.advance(tx, check, 'check.passed'));
    return OK;
  });

  return {
    mode: () => (widget ? 'form' : sellOffer ? 'hosted' : 'off'),
    sellOfferWith: (seller) => void (sellOffer = seller),
    async passByCard(tx, userId, reference) {
      const known = await tx
        .selectFrom('age_checks')
        .select('id')
        .where('reference', '=', reference)
        .where('method', '=', 'card')
        .executeTakeFirst();
      if (known) return;
      const check = await checks.open(tx, { userId, method: 'card', reference });
      await checks.advance(tx, check, 'check.passed');
    },
  };
}
