import { useState, type ReactElement } from 'react';
import { loadOwnApps, stopApp } from '#actors/apps/calls.ts';
import { APPS } from '#protocol/apps/list.ts';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Button } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { FeedTokens } from './FeedTokens.tsx';
import { aboutOf, nameOf, type AppLook } from './look.ts';
import { lookOf } from './looks.ts';
import { SetUpDialog } from './SetUpDialog.tsx';
import { t } from './texts.ts';

const KINDS = ['goal', 'game', 'module'] as const;

export default function AppsScreen(): ReactElement {
  const own = useResource(loadOwnApps, {});
  return (
    <>
      <Loaded resource={own}>
        {({ apps }) =>
          KINDS.map((kind) => (
            <Section
              key={kind}
              title={t(`screen.kinds.${kind}`)}
              description={t(`screen.kindsAbout.${kind}`)}
            >
              <ul className="grid gap-3 md:grid-cols-2">
                {APPS.filter((app) => app.kind === kind)
                  .flatMap(({ id }) => lookOf(id) ?? [])
                  .map((look) => (
                    <AppCard
                      key={look.app.id}
                      look={look}
                      saved={apps.find(({ id }) => id === look.app.id)}
                      onChange={own.reload}
                    />
                  ))}
              </ul>
            </Section>
          ))
        }
      </Loaded>
      <FeedTokens />
    </>
  );
}

interface AppCardProps {
  look: AppLook;
  saved: { settings?: unknown; isRunning: boolean } | undefined;
  onChange: () => void;
}

function AppCard({ look, saved, onChange }: AppCardProps): ReactElement {
  const { app, icon: Icon } = look;
  const [isOpen, setOpen] = useState(false);
  const stop = useAction(stopApp, onChange);
  return (
    <li aria-label={nameOf(app)} className="flex gap-3 rounded-control border border-line p-3">
      <span className="grid size-11 shrink-0 place-items-center rounded-control bg-accent-soft text-accent-ink">
        <Icon className="size-5" />
      </span>
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <h3 className="flex items-center gap-2 font-semibold">
          {nameOf(app)}
          {saved?.isRunning && <Badge tone="success">{t('screen.running')}</Badge>}
        </h3>
        <p className="flex-1 text-sm text-muted">{aboutOf(app)}</p>
        {stop.errorText && <Notice tone="error">{stop.errorText}</Notice>}
        <div className="mt-1 flex gap-2">
          <Button size="sm" variant="secondary" onClick={() => setOpen(true)}>
            {t(saved?.isRunning ? 'screen.change' : 'screen.setUp')}
          </Button>
          {saved?.isRunning && (
            <Button
              size="sm"
              variant="ghost"
              busy={stop.isBusy}
              onClick={() => stop.run({ params: { id: app.id } })}
            >
              {t('screen.stop')}
            </Button>
          )}
        </div>
      </div>
      {isOpen && (
        <SetUpDialog
          {...{ look, saved }}
          onClose={() => setOpen(false)}
          onStarted={() => {
            setOpen(false);
            onChange();
          }}
        />
      )}
    </li>
  );
}
