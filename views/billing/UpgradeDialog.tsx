import type { ReactElement } from 'react';
import type { ModalProps } from '../shell/Modals.tsx';
import PurchaseDialog from './PurchaseDialog.tsx';

export default function UpgradeDialog({ onClose }: ModalProps<'upgrade'>): ReactElement {
  return <PurchaseDialog sellsMemberships onClose={onClose} />;
}
