import { useSelector } from '@xstate/react';
import { useEffect } from 'react';
import { useLocation } from 'react-router-dom';
import { askToVerifyOnce, readAddress, watchPayments } from '#actors/billing/news.ts';
import { bindOffer, offerFacts } from '#actors/promotions/offer.ts';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import './spending/texts.ts';

/** Draws nothing. It opens the dialogs and toasts that no page asks for. */
export default function PaymentNews(): null {
  const app = useApp();
  const { pathname, search } = useLocation();
  const { user, settings, has_purchase } = useIdentity();
  const offer = useBoundActor(bindOffer, offerFacts(app));
  const hasDiscount = useSelector(
    app.root,
    ({ context }) => (context.offers.promo?.discount ?? 0) > 0,
  );
  const mustVerify = settings.postpay === '1' && user.requires_credit_card_affidavit;

  useEffect(() => watchPayments(app), [app]);
  useEffect(() => {
    // After the shell has closed the last page's dialog.
    const timer = setTimeout(() => readAddress(app, { pathname, search }));
    return () => clearTimeout(timer);
  }, [app, pathname, search]);
  useEffect(() => {
    if (mustVerify) askToVerifyOnce(app);
  }, [app, mustVerify]);
  useEffect(() => {
    if (offer.getSnapshot().status !== 'active') return;
    if (has_purchase) offer.send({ type: 'offer.bought' });
    else if (hasDiscount) offer.send({ type: 'offer.found' });
  }, [offer, hasDiscount, has_purchase]);
  return null;
}
