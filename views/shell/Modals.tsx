import { useSelector } from '@xstate/react';
import type { ComponentType, ReactNode } from 'react';
import type { Modal } from '#machines/shell/modals.machine.ts';
import { LazyPart } from './Crashes.tsx';
import { lazyView } from './lazy-view.ts';
import { useApp } from './useApp.ts';

/** A dialog gets the fields of its request, and `onClose`. */
export type ModalProps<Name extends Modal['name']> = Omit<
  Extract<Modal, { name: Name }>,
  'name'
> & {
  onClose: () => void;
};

const DIALOGS: { [Name in Modal['name']]: ComponentType<ModalProps<Name>> } = {
  signUp: lazyView(() => import('../account/SignUpDialog.tsx')),
  signUpPromo: lazyView(() => import('../account/SignUpPromoDialog.tsx')),
  login: lazyView(() => import('../account/LoginDialog.tsx')),
  forgotPassword: lazyView(() => import('../account/ForgotPasswordDialog.tsx')),
  emailConfirm: lazyView(() => import('../account/EmailConfirmDialog.tsx')),
  ratingReminder: lazyView(() => import('../shows/RatingReminder.tsx')),
  changeUsername: lazyView(() => import('../account/ChangeUsernameDialog.tsx')),
  ageVerification: lazyView(() => import('../verification/AgeDialog.tsx')),
  legal: lazyView(() => import('../pages/LegalDialog.tsx')),
  upgrade: lazyView(() => import('../billing/UpgradeDialog.tsx')),
  purchaseDeclined: lazyView(() => import('../billing/PurchaseDeclinedDialog.tsx')),
  paymentReturn: lazyView(() => import('../billing/ReturnDialog.tsx')),
  postPayCard: lazyView(() => import('../billing/spending/PostPayCardDialog.tsx')),
  postPayVerify: lazyView(() => import('../billing/spending/PostPayVerifyDialog.tsx')),
  postPayNotice: lazyView(() => import('../billing/spending/PostPayNoticeDialog.tsx')),
  dailyLowLimit: lazyView(() => import('../billing/spending/LowLimitDialog.tsx')),
  autoReUp: lazyView(() => import('../billing/spending/ReUpDialog.tsx')),
  promo: lazyView(() => import('../promotions/OfferDialog.tsx')),
  promoCode: lazyView(() => import('../promotions/CodeDialog.tsx')),
  wheel: lazyView(() => import('../promotions/WheelDialog.tsx')),
  purchase: lazyView(() => import('../billing/PurchaseDialog.tsx')),
};

export function Modals(): ReactNode {
  const { modals } = useApp();
  const modal = useSelector(modals, ({ context }) => context.modal);
  if (!modal) return null;
  const { name, ...request } = modal;
  const View = DIALOGS[name] as ComponentType<{ onClose: () => void }>;
  return (
    <LazyPart resetKey={modal}>
      <View {...request} onClose={() => modals.send({ type: 'modal.close' })} />
    </LazyPart>
  );
}
