import {
  CreditCard,
  IdCard,
  ScanFace,
  Smartphone,
  UserRoundCheck,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import type { AgeMethod } from '#protocol/verification/age-routes.ts';
import { Choice } from '../../billing/Choice.tsx';
import { t } from '../texts.ts';

const ICONS: Record<AgeMethod, LucideIcon> = {
  card: CreditCard,
  incode_estimate: ScanFace,
  yoti_document: IdCard,
  incode_document: IdCard,
  yoti_digital: Smartphone,
  manual: UserRoundCheck,
};

interface MethodPickerProps {
  methods: AgeMethod[];
  chosen: AgeMethod | undefined;
  onPick: (method: AgeMethod) => void;
}

export function MethodPicker({ methods, chosen, onPick }: MethodPickerProps): ReactElement {
  return (
    <div role="radiogroup" aria-label={t('age.methods')} className="grid gap-2">
      {methods.map((method) => {
        const Icon = ICONS[method];
        return (
          <Choice
            key={method}
            name="method"
            checked={method === chosen}
            onChoose={() => onPick(method)}
            className="gap-3 py-2.5"
          >
            <Icon className="size-5 shrink-0 text-accent-ink" />
            <span className="min-w-0">
              <span className="block text-sm font-semibold">{t(`methods.${method}.name`)}</span>
              <span className="block text-xs text-muted">{t(`methods.${method}.about`)}</span>
            </span>
          </Choice>
        );
      })}
    </div>
  );
}
