import { useSelector } from '@xstate/react';
import { Coins } from 'lucide-react';
import type { ReactElement } from 'react';
import { bindTip } from '#actors/tips/tip.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { Button, type ButtonLook } from '../ui/Button.tsx';
import { t } from './texts.ts';
import { TipDialog } from './TipDialog.tsx';

interface TipButtonProps extends ButtonLook {
  /** The model's username. */
  recipient: string | undefined;
  /** The dialog always explains a refusal. This toasts it as well. */
  toastsFailures?: boolean;
}

function Tipping({ recipient, toastsFailures = false, ...look }: TipButtonProps): ReactElement {
  const tip = useBoundActor(bindTip, { recipient, toastsFailures, isGuest: !useIsLoggedIn() });
  const isOpen = useSelector(tip, (snapshot) => snapshot.hasTag('open'));
  return (
    <>
      <Button
        icon={Coins}
        aria-haspopup="dialog"
        onClick={() => tip.send({ type: 'tip.open' })}
        {...look}
      >
        {t('tip')}
      </Button>
      {isOpen && <TipDialog tip={tip} />}
    </>
  );
}

/** The button, with the dialog that it opens. */
export function TipButton(props: TipButtonProps): ReactElement {
  return <Tipping key={props.recipient} {...props} />;
}
