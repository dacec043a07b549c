import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Command } from '#actors/shell/action.ts';
import type { TicketState } from '#protocol/support/rules.ts';
import { useAction } from '../shell/useAction.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { t } from './texts.ts';

interface SolveProps<Input> {
  state: TicketState;
  command: Command<Input, unknown>;
  request: NoInfer<Input>;
  onDone: () => void;
}

export function SolveButton<Input>({
  state,
  command,
  request,
  onDone,
}: SolveProps<Input>): ReactNode {
  const solving = useAction(command, onDone);
  if (state === 'solved') return null;
  return (
    <>
      {solving.errorText && (
        <Notice tone="error" className="w-full">
          {solving.errorText}
        </Notice>
      )}
      <Button
        variant="secondary"
        icon={Check}
        busy={solving.isBusy}
        onClick={() => solving.run(request)}
      >
        {t('solve')}
      </Button>
    </>
  );
}
