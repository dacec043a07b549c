import { Video } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { StreamOutFault } from '#machines/match/speed-date.machine.ts';
import type { DeviceProblem } from '#machines/stream/camera.machine.ts';
import { matchRefusals } from '#protocol/match/common.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { describeFailure } from '../locales/failure.ts';
import { useApp } from '../shell/useApp.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { t as consoleText } from '../stream/console/texts.ts';
import { Button, buttonClass } from '../ui/Button.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Notice } from '../ui/Notice.tsx';
import { dateText, t } from './texts.ts';

interface Trouble {
  problem: DeviceProblem | null;
  fault?: StreamOutFault | null;
  error: unknown;
}

export const BanNotice = (): ReactElement => (
  <Notice tone="error">{describeFailure(matchRefusals.BANNED())}</Notice>
);

/** Why the camera went off, if not by choice. */
export const TroubleNotices = ({ problem, fault, error }: Trouble): ReactElement => (
  <>
    {problem && (
      <Notice tone="error" title={consoleText(`camera.${problem}.title`)}>
        {consoleText(`camera.${problem}.text`)}
      </Notice>
    )}
    {fault && <Notice tone="error">{dateText(`faults.${fault}`)}</Notice>}
    {error !== null && (
      <Notice
        tone="error"
        action={
          streamRefusals.not_cleared.is(error) && (
            <Link to="/account/identity" className={buttonClass({ size: 'sm' })}>
              {t('verify')}
            </Link>
          )
        }
      >
        {describeFailure(error)}
      </Notice>
    )}
  </>
);

interface StartFormProps {
  label: string;
  context: Trouble;
  isBanned: boolean;
  /** Gets the values of the named fields among the children. */
  onStart: (values: Record<string, string>) => void;
  children: ReactNode;
}

export function StartForm({ label, context, isBanned, ...form }: StartFormProps): ReactElement {
  const { openModal } = useApp();
  const { user } = useIdentity();
  if (isBanned) return <BanNotice />;
  return (
    <form
      className="mx-auto flex w-full max-w-md flex-col gap-4 py-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (user.type === 'guest' || user.ageVerification.required)
          openModal({ name: 'ageVerification' });
        else form.onStart(valuesOf(event.currentTarget));
      }}
    >
      {form.children}
      <TroubleNotices problem={context.problem} fault={context.fault} error={context.error} />
      <Button type="submit" size="lg" icon={Video}>
        {label}
      </Button>
    </form>
  );
}
