import { ArrowLeft, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link, useParams } from 'react-router-dom';
import { clearConversation, loadPersona } from '#actors/ai/calls.ts';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { aiEvents } from '#protocol/ai/events.ts';
import type { Persona } from '#protocol/ai/records.ts';
import { Page } from '../shell/Page.tsx';
import { useAction } from '../shell/useAction.ts';
import { useLive } from '../shell/useLive.ts';
import { useResource } from '../shell/useResource.ts';
import { buttonClass, IconButton } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { ErrorState, LoadingState } from '../ui/States.tsx';
import { AiBadge } from './AiBadge.tsx';
import { Composer, VerifyButton } from './Composer.tsx';
import { ExchangeLog } from './ExchangeLog.tsx';
import { nameOf, Portrait } from './PersonaGrid.tsx';
import { t } from './texts.ts';

const CHANGES = [aiEvents.update];

function ClearButton({ persona, onDone }: { persona: Persona; onDone: () => void }): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const clearing = useAction(clearConversation, () => {
    setAsking(false);
    onDone();
  });
  return (
    <>
      <IconButton icon={Trash2} label={t('chat.clear')} onClick={() => setAsking(true)} />
      {isAsking && (
        <ConfirmDialog
          danger
          title={t('chat.clear')}
          description={t('chat.clearText')}
          confirmLabel={t('chat.delete')}
          busy={clearing.isBusy}
          error={clearing.errorText}
          onConfirm={() => clearing.run({ params: { id: persona.id } })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

export default function PersonaPage(): ReactElement {
  const { username = '' } = useParams();
  const { data, error, isFailed, reload } = useResource(loadPersona, { params: { username } });
  useLive(CHANGES, reload);

  if (!data) {
    return (
      <Page title={t('title')} layout="fill">
        {isFailed ? (
          <ErrorState title={t('loadFailed')} error={error} onRetry={reload} />
        ) : (
          <LoadingState />
        )}
        {accessRefusals.age_verification_required.is(error) && (
          <div className="mx-auto mb-auto">
            <VerifyButton />
          </div>
        )}
      </Page>
    );
  }
  const { model, exchanges, crisisHelp } = data;
  const name = nameOf(model);
  return (
    <Page title={name} layout="fill">
      <div className="mx-auto flex min-h-0 w-full max-w-6xl flex-1 gap-6 lg:p-6">
        <div className="flex w-72 shrink-0 flex-col gap-3 overflow-y-auto max-lg:hidden">
          <Portrait persona={model} className="shrink-0 rounded-card" />
          <p className="text-sm wrap-anywhere">{model.bio}</p>
          <p className="text-xs text-muted">
            {t(model.botOf ? 'aboutBot' : 'about', { name: model.displayName })}
          </p>
          {model.botOf && (
            <Link to={`/${model.botOf}`} className="link text-sm">
              {t('realRoom', { name: model.displayName })}
            </Link>
          )}
        </div>
        <div className="flex min-w-0 flex-1 flex-col overflow-hidden border-line bg-surface lg:rounded-card lg:border">
          <div className="flex h-14 shrink-0 items-center gap-2 border-b border-line px-2">
            <Link
              to="/ai"
              aria-label={t('title')}
              className={buttonClass({ variant: 'ghost', className: 'px-2.5!' })}
            >
              <ArrowLeft className="size-5" />
            </Link>
            <Portrait persona={model} className="size-9 shrink-0 rounded-full lg:hidden" />
            <h1 className="truncate font-display text-lg font-bold">{name}</h1>
            <AiBadge />
            <span className="flex-1" />
            {exchanges.length > 0 && <ClearButton persona={model} onDone={reload} />}
          </div>
          <ExchangeLog
            persona={model}
            exchanges={exchanges}
            crisisHelp={crisisHelp}
            onChange={reload}
          />
          <Composer
            persona={model}
            isWaiting={exchanges.some(({ state }) => state === 'generating')}
            onChange={reload}
          />
        </div>
      </div>
    </Page>
  );
}
