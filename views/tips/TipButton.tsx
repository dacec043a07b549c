import { useSelector } from '@xstate/react';
import { Coins } from 'lucide-react';
import { createContext, use, useEffect, type ReactElement, type ReactNode } from 'react';
import type { ActorRefFrom } from 'xstate';
import { bindTip } from '#actors/tips/tip.ts';
import type { tipMachine } from '#machines/tips/tip.machine.ts';
import { useApp } from '../shell/useApp.ts';
import type { TipOption } from '#protocol/apps/events.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { Button, type ButtonLook } from '../ui/Button.tsx';
import { t } from './texts.ts';
import { TipDialog } from './TipDialog.tsx';

const TipContext = createContext<ActorRefFrom<typeof tipMachine> | null>(null);

interface TipProviderProps {
  /** The model's username. It is read once. */
  recipient: string | undefined;
  /** What the room calls the model. */
  displayName: string;
  /** The dialog always explains a refusal. This toasts it as well. */
  toastsFailures?: boolean;
  startAmount?: number;
  children: ReactNode;
}

/**
 * Holds the tip and its dialog above the layout. The button moves when a phone is turned, and a
 * tip that is being written, sent or paid for must outlive that.
 */
export function TipProvider({
  recipient,
  displayName,
  toastsFailures = false,
  startAmount,
  children,
}: TipProviderProps): ReactElement {
  const input = { recipient, toastsFailures, startAmount, isGuest: !useIsLoggedIn() };
  const tip = useBoundActor((app) => bindTip(app, displayName), input);
  const app = useApp();
  useEffect(() => {
    const heard = tip.on('tip.needs', ({ dialog }) => dialog && app.openModal({ name: dialog }));
    return () => heard.unsubscribe();
  }, [app, tip]);
  const isOpen = useSelector(tip, (snapshot) => snapshot.hasTag('open'));
  return (
    <TipContext value={tip}>
      {children}
      {isOpen && <TipDialog tip={tip} displayName={displayName} />}
    </TipContext>
  );
}

/** Opens the tip dialog for one of an app's offers. Undefined where nobody can tip. */
export function useTipFor(): ((option: TipOption) => void) | undefined {
  const tip = use(TipContext);
  if (!tip) return undefined;
  return (option) => {
    tip.send({ type: 'tip.open' });
    tip.send({
      type: 'tip.edit',
      draft: { option, ...(option.price && { amount: option.price }) },
    });
  };
}

export function TipButton(look: ButtonLook): ReactElement {
  const tip = use(TipContext);
  if (!tip) throw new Error('A TipButton needs a TipProvider above it.');
  return (
    <Button
      icon={Coins}
      aria-haspopup="dialog"
      onClick={() => tip.send({ type: 'tip.open' })}
      {...look}
    >
      {t('tip')}
    </Button>
  );
}
